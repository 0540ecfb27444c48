# Days, times and the edges of the clock. The first sentence holds the time, so it must not be asked for. Model-written.
tags: [dates]
expect: { notHeard: [what day and time, what other day, nearest I have] }
scenarios:
  - {
      id: date-day-after-tomorrow,
      wants: { book: cleaning, at: 2027-01-06 14:00, say: How about a cleaning the day after tomorrow at two? },
    }
  - {
      id: date-week-from-thursday,
      wants: { book: filling, at: 2027-01-14 09:00, say: "I need a filling a week from Thursday, nine o'clock." },
    }
  - {
      id: date-in-two-weeks,
      wants:
        {
          book: consultation,
          at: 2027-01-18 11:00,
          say: She said to come back for an exam in two weeks. Eleven would be good.,
        },
    }
  - {
      id: date-quarter-to,
      wants: { book: cleaning, at: 2027-01-07 15:45, say: Cleaning on Thursday at quarter to four please. },
    }
  - {
      id: date-half-past,
      wants: { book: whitening, at: 2027-01-06 08:30, say: Could you do a whitening at half past eight on Wednesday? },
    }
  - { id: date-noon, business: salon, wants: { book: haircut, at: 2027-01-08 12:00, say: Haircut Friday at noon? } }
  - {
      id: date-24-hour-clock,
      wants: { book: cleaning, at: 2027-01-20 14:30, say: "A cleaning on 20 January at 14:30, please." },
    }
  - { id: date-in-figures, wants: { book: cleaning, at: 2027-01-21 10:00, say: cleaning 1/21 10am } }
  - {
      id: date-first-thing,
      wants: { book: consultation, at: 2027-01-05 08:00-09:00, say: I'd like an exam first thing tomorrow. },
    }
  - {
      id: date-this-afternoon,
      wants: { book: consultation, at: 2027-01-04 13:00-17:00, say: Any chance of an exam this afternoon? },
    }
  - {
      id: date-first-monday-of-month,
      wants:
        {
          book: cleaning,
          at: 2027-02-01 09:00,
          say: "Put me down for a cleaning the first Monday in February, at nine.",
        },
    }
  - {
      id: date-end-of-month,
      business: salon,
      wants: { book: color, at: 2027-01-21 to 2027-01-31, say: I want highlights toward the end of the month. },
    }
  - {
      id: date-weekend,
      business: salon,
      now: 2027-01-06 11:00,
      wants: { book: blowout, at: 2027-01-09, say: Can I get a blow-dry this weekend? },
    }
  - id: date-ordinal-in-next-month
    now: 2027-01-28 10:00
    wants: { book: cleaning, at: 2027-02-03 10:00, say: Can I have a cleaning on the third at ten? }
  - id: date-across-new-year
    now: 2026-12-30 15:00
    wants: { book: filling, at: 2027-01-05 09:00, say: "I need a cavity filled, January fifth at nine if possible." }
  - id: date-new-years-eve-night
    about: UTC is already in the new year.
    business: salon
    now: 2026-12-31 21:30
    wants: { book: haircut, at: 2027-01-02 10:00, say: Happy new year! Could I get a haircut Saturday at ten? }
  - id: date-clocks-go-forward
    now: 2027-03-12 11:00
    wants: { book: cleaning, at: 2027-03-15 08:00, say: "Monday at eight for a cleaning, please." }
  - id: date-clocks-go-back
    business: plumber
    now: 2026-10-31 23:30
    wants: { book: estimate, at: 2026-11-02 08:00, say: I'd like an estimate on Monday at eight in the morning. }
  - id: date-leap-day
    now: 2028-02-28 09:00
    wants: { book: cleaning, at: 2028-02-29 10:00, say: Do you have a cleaning tomorrow at ten? }
  - id: date-changed-in-one-breath
    wants: { book: cleaning, at: 2027-01-07 10:00, say: "A cleaning on Wednesday, no sorry, Thursday, at ten." }
  - id: date-beside-another-date
    wants:
      {
        book: filling,
        at: 2027-01-13 15:00,
        say: I was in on December 10th and I need a filling on January 13th at three.,
      }
  - id: date-away-until
    business: salon
    wants:
      {
        book: haircut,
        at: 2027-01-20 to 2027-01-31,
        say: "I'm out of town until the 20th, so I need a haircut sometime after that.",
      }
  - id: date-weekday-does-not-fit
    wants: { book: cleaning, at: 2027-01-13 09:00, say: I'd like a cleaning on Tuesday the 13th at nine. }
    expect: { heard: do you mean }
  - id: date-holiday
    now: 2027-05-24 09:00
    wants:
      { book: cleaning, at: [2027-05-31 09:00, 2027-06-01 09:00], say: Can I come for a cleaning on May 31st at nine? }
    expect: { writes: { book: { at: 2027-06-01 } } }
  - id: date-time-has-passed
    now: 2027-01-04 15:00
    wants: { book: cleaning, at: 2027-01-05 09:00, say: I'd like a cleaning today at 9 AM. }
    expect: { heard: has passed }
  - id: date-does-not-exist
    wants: { book: cleaning, at: 2027-03-02 10:00, say: Book me a cleaning on February 30th at ten. }
    expect: { notHeard: February 30th }
  - id: date-day-then-time
    wants: { book: cleaning, at: 2027-01-12 15:15, say: I want to schedule a cleaning. }
    says: { when: [The twelfth.], slot: [Could you do three fifteen?] }
    expect: { heard: is booked }
