# Moving, cancelling and checking appointments, and booking for a family. Model-written.
bookings: [cleaning 2027-01-12 09:00]
scenarios:
  - {
      id: move-same-time-other-day,
      tags: [move],
      wants:
        {
          move: 2027-01-12 09:00,
          to: 2027-01-14 09:00,
          say: Can I switch my appointment to the same time on the 14th?,
        },
    }
  - {
      id: move-back-a-week,
      tags: [move],
      wants: { move: 2027-01-12 09:00, to: 2027-01-19, say: I need to push my cleaning back a week. },
    }
  - {
      id: move-later-that-day,
      tags: [move],
      wants:
        {
          move: 2027-01-12 09:00,
          to: 2027-01-12 13:00-17:00,
          say: "Could I change my appointment to the afternoon, same day?",
        },
    }
  - {
      id: move-overlaps-itself,
      tags: [move],
      busy: [2027-01-12 with Dr. Chen],
      wants: { move: 2027-01-12 09:00, to: 2027-01-12 09:15 },
    }
  - {
      id: move-sooner,
      tags: [move],
      wants:
        {
          move: 2027-01-12 09:00,
          to: 2027-01-04 to 2027-01-08,
          say: I was hoping to move my cleaning up to sometime this week.,
        },
    }
  - {
      id: move-names-both-days,
      tags: [move],
      wants:
        {
          move: 2027-01-12 09:00,
          to: 2027-01-20 10:00,
          say: I'm down for January 12th but I need to move it to the 20th at ten.,
        },
    }
  - { id: move-to-other-dentist, tags: [move], wants: { move: 2027-01-12 09:00, to: 2027-01-13 09:00, with: Dr. Chen } }
  - {
      id: move-implied,
      tags: [move],
      wants:
        {
          move: 2027-01-12 09:00,
          to: 2027-01-21 11:00,
          say: I can't make it next Tuesday. Is there another day I could come?,
        },
    }
  - id: move-finds-nothing-and-keeps-it
    tags: [move]
    busy: [2027-01-13]
    wants: { move: 2027-01-12 09:00, to: 2027-01-13 09:00 }
    expect: { writes: none }
  - id: move-arrival-window
    tags: [move]
    business: plumber
    bookings: [leak repair 2027-01-06 08:00 with Luis]
    wants:
      { move: 2027-01-06 08:00, to: 2027-01-08 14:00, say: I won't be home Wednesday after all. Can we reschedule? }
  - id: move-inside-the-notice
    tags: [move]
    business: salon
    now: 2027-01-05 10:00
    bookings: [color 2027-01-05 15:00]
    wants: { move: 2027-01-05 15:00, to: 2027-01-07 15:00 }
    expect: { writes: message, notHeard: has been moved, handoff: any }
  - id: move-what-was-just-booked
    tags: [move]
    bookings: []
    wants:
      [
        { book: filling, at: 2027-01-13 10:00 },
        { move: 2027-01-13 10:00, to: 2027-01-14 10:00, say: "Oh shoot, can you move that to the 14th at ten?" },
      ]
  - id: cancel-second-of-two
    tags: [cancel]
    bookings: [cleaning 2027-01-12 09:00, filling 2027-01-19 14:00]
    wants: { cancel: 2027-01-19 14:00, say: "I want to cancel the filling, but keep my cleaning." }
  - id: cancel-both
    tags: [cancel]
    bookings: [cleaning 2027-01-12 09:00, whitening 2027-01-26 10:00]
    wants:
      [
        { cancel: 2027-01-12 09:00, say: We're moving away so I need to cancel my appointments. },
        { cancel: 2027-01-26 10:00 },
      ]
  - id: cancel-and-book-another
    tags: [cancel]
    wants:
      [
        { cancel: 2027-01-12 09:00, say: Please cancel my cleaning and book me a whitening instead. },
        { book: whitening, at: 2027-01-20 10:00 },
      ]
  - id: cancel-thinks-better-of-it
    tags: [cancel]
    wants: { cancel: 2027-01-12 09:00 }
    says:
      { read_back: ["You know what, no, leave it. I'll make it work."], anything_else: ["No, that's it. | [hang up]"] }
    expect: { writes: none }
  - {
      id: cancel-agreed-in-its-own-word,
      tags: [cancel],
      wants: { cancel: 2027-01-12 09:00 },
      says: { yes: ["Yes, cancel it."] },
    }
  - id: cancel-nothing-on-file
    tags: [cancel]
    bookings: []
    customers: [{ name: Dana Reyes, birthDate: 1984-03-09, phone: +13125550147 }]
    wants: { question: I think I have something coming up that I need to cancel. }
    expect: { writes: none, heard: any upcoming appointments }
  - id: cancel-just-outside-the-notice
    tags: [cancel]
    business: salon
    now: 2027-01-05 09:30
    bookings: [haircut 2027-01-06 10:00]
    wants: { cancel: 2027-01-06 10:00, say: I've come down with a cold so I'd better cancel tomorrow. }
  - id: cancel-notice-runs-out-in-the-call
    about: It is allowed at the read-back, and no longer when the caller comes back to say yes.
    tags: [cancel]
    business: salon
    now: 2027-01-05 09:59
    bookings: [haircut 2027-01-06 10:00]
    wants: { cancel: 2027-01-06 10:00 }
    says:
      { read_back: ["[silence]", "[silence]", "Yes, go ahead.", "Yes, send it."], leave_message: ["Yes, please do."] }
    habits: [{ silent: name, times: 2 }]
    expect: { writes: message, notHeard: has been cancelled, handoff: any }
  - {
      id: check-lost-the-card,
      tags: [check],
      wants: { check: 2027-01-12 09:00, say: I lost my little card. When am I supposed to come in? },
    }
  - id: check-has-the-wrong-day
    tags: [check]
    wants: { check: 2027-01-12 09:00, say: Just confirming my appointment is this Wednesday? }
  - id: check-lists-both
    tags: [check]
    bookings: [cleaning 2027-01-12 09:00, filling 2027-02-02 14:00]
    wants: { check: 2027-02-02 14:00, say: What appointments do I have coming up? }
    expect: { heard: [January 12th, February 2nd] }
  - {
      id: check-then-move,
      tags: [check],
      wants:
        [
          { check: 2027-01-12 09:00 },
          { move: 2027-01-12 09:00, to: 2027-01-15 08:00, say: "Oh, that won't work. Can I move it?" },
        ],
    }
  - id: check-when-the-plumber-comes
    tags: [check]
    business: plumber
    bookings: [drain cleaning 2027-01-04 14:00]
    wants: { check: 2027-01-04 14:00, say: What time is the plumber coming today? }

  - id: family-for-husband
    tags: [family]
    bookings: []
    wants:
      {
        book: filling,
        at: 2027-01-13 15:00,
        for: { name: Carl Reyes, birthDate: 1981-12-01 },
        say: "I'm calling for my husband, he needs a filling.",
      }
  - id: family-caller-named-first
    tags: [family]
    bookings: []
    wants:
      {
        book: cleaning,
        at: 2027-01-14 15:00,
        for: { name: Mia Reyes, birthDate: 2018-06-02 },
        say: "This is Dana Reyes, I'd like a cleaning for my daughter Mia.",
      }
  - id: family-twins
    tags: [family]
    bookings: []
    wants:
      - {
          book: cleaning,
          at: 2027-01-13 14:00,
          for: { name: Ivy Reyes, birthDate: 2017-09-30 },
          say: I need check-ups for my twins.,
        }
      - { book: cleaning, at: 2027-01-13, for: { name: Max Reyes, birthDate: 2017-09-30 } }
  - id: family-self-then-child
    tags: [family]
    business: salon
    bookings: []
    wants:
      - { book: haircut, at: 2027-01-09 10:00 }
      - {
          book: haircut,
          at: 2027-01-09 10:00-12:00,
          for: { name: Leo Reyes },
          say: And can my son get a haircut right after?,
        }
  - id: family-moves-a-childs-visit
    tags: [family]
    customers: [{ name: Mia Reyes, birthDate: 2018-06-02, phone: +13125550147, bookings: [cleaning 2027-01-13 15:00] }]
    wants: { move: 2027-01-13 15:00, to: 2027-01-20 15:00, for: { name: Mia Reyes, birthDate: 2018-06-02 } }
  - id: family-for-a-tenant
    tags: [family]
    business: plumber
    bookings: []
    wants:
      {
        book: drain cleaning,
        at: 2027-01-06 12:00,
        for: { name: Ray Patel, address: 9 Birch Lane },
        say: I'm a landlord and my tenant's shower is backed up.,
      }
