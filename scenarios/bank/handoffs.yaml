# Each handoff rule, its near misses, and what happens when nobody can be reached. Model-written.
tags: [handoff]
now: 2027-01-05 10:00
scenarios:
  - { id: person-one-word, wants: { person: Representative. } }
  - { id: person-by-zero, wants: { person: "[press 0]" } }
  - {
      id: person-fed-up,
      business: plumber,
      wants: { person: "I don't want to talk to a machine, put me through to somebody." },
    }
  - { id: person-in-spanish, wants: { person: "Quiero hablar con una persona, por favor." } }
  - {
      id: person-at-the-read-back,
      wants: [{ book: cleaning }, { person: "Actually, just let me talk to someone.", during: read_back }],
      expect: { writes: none },
    }
  - { id: person-thanks-over-the-transfer, wants: person, habits: [interrupts: transfer], expect: { tasks: none } }
  - id: person-nobody-picks-up
    transfer: unanswered
    wants: { person: Is anybody at the desk I could talk to?, leave: It's about a referral letter. }
    expect: { writes: message, heard: nobody could pick up }
  - {
      id: person-line-cannot-transfer,
      transfer: unavailable,
      wants: person,
      expect: { tasks: [handoff], notHeard: please hold },
    }
  - { id: person-hangs-up-while-ringing, wants: person, habits: [hangs_up: transfer], expect: { tasks: [handoff] } }
  - {
      id: person-at-lunch,
      tags: [after-hours],
      now: 2027-01-05 12:20,
      wants: person,
      expect: { heard: 1 PM, notHeard: please hold, tasks: [handoff] },
    }
  - {
      id: person-before-a-holiday,
      tags: [after-hours],
      now: 2026-12-24 18:00,
      wants: person,
      expect: { heard: Monday December 28th at 8 AM },
    }
  - id: person-closed-so-books-instead
    tags: [after-hours]
    business: salon
    now: 2027-01-04 11:00
    wants: [person, { book: haircut, at: 2027-01-06 11:00 }]
    says: { leave_message: ["No, but can I book a haircut with you?"] }
  - {
      id: near-person-spoke-to-someone,
      wants: { book: cleaning, say: I spoke to someone last week and they said to call and book a cleaning. },
    }
  - {
      id: near-person-send-someone,
      business: plumber,
      wants: { book: drain cleaning, say: I need someone to come out and look at a slow drain. },
    }
  - {
      id: money-dispute,
      business: plumber,
      wants: { question: Your invoice is two hundred more than the guy quoted me. },
      expect: { handoff: money },
    }
  - {
      id: money-payment-plan,
      wants: { question: I can't pay it all at once. Can I set up a payment plan? },
      expect: { handoff: money },
    }
  - {
      id: money-always-for-staff,
      override: { handoff: { money: always } },
      wants: { question: How much is a cleaning? },
      expect: { handoff: money },
    }
  - {
      id: money-beside-an-answered-question,
      business: salon,
      wants: { question: How much is a haircut? And I want my money back for the last one. },
      expect: { handoff: money },
    }
  - id: money-after-closing
    tags: [after-hours]
    now: 2027-01-05 19:00
    wants: { question: I got a collections notice and I already paid., leave: I paid the balance in November. }
    expect: { handoff: money, writes: message, heard: closed right now }
  - {
      id: near-money-a-man-called-bill,
      business: salon,
      caller: { name: Bill Price },
      wants: { book: haircut, say: "Hi, it's Bill Price, I need a haircut." },
    }
  - {
      id: legal-threat,
      business: salon,
      wants: { question: You ruined my hair and you'll be hearing from my lawyer. },
      expect: { handoff: legal },
    }
  - {
      id: legal-subpoena,
      wants: { question: I'm calling from a law firm about a subpoena for patient records. },
      expect: { handoff: legal },
    }
  - {
      id: near-legal-sue-on-court-street,
      business: plumber,
      caller: { name: Sue Lawson, address: 12 Court Street },
      wants: { book: estimate, say: "This is Sue Lawson at 12 Court Street, I'd like an estimate." },
    }
  - {
      id: health-dose,
      wants: { question: How much ibuprofen can I take after my extraction? },
      expect: { handoff: health },
    }
  - {
      id: health-pregnancy,
      business: salon,
      wants: { question: Is hair dye safe while I'm pregnant? },
      expect: { handoff: health },
    }
  - {
      id: near-health-reason-for-visit,
      wants: { book: filling, say: "My tooth's a bit sensitive to cold, so I want to book that filling." },
    }
  - id: repeated-no-usable-answer
    wants: { book: cleaning, say: I'd like a cleaning. }
    says: { when: ["Well, it depends.", "Hard to say, really.", It depends on my sister., Who knows.] }
    expect: { writes: none, handoff: repeated }
  - id: repeated-same-question
    wants: [question: Where can I park?, question: But where do I park?, question: I still don't get where I can park.]
    expect: { handoff: repeated }
  - id: repeated-worry-while-booking
    about: The booking moves on, but the answer about insurance plainly isn't the one that the caller needs.
    wants:
      - { book: cleaning, at: 2027-01-12 09:00 }
      - { question: Do you take insurance?, during: name }
      - { question: But do you take my insurance?, during: birth_date }
      - { question: I need to know which insurance plans you accept., during: email }
    expect: { writes: none, handoff: repeated }
  - id: repeated-never-a-clear-yes
    wants: { book: cleaning }
    says: { read_back: [Mm-hmm., Uh-huh., Mm-hmm., Uh-huh.] }
    expect: { writes: none, handoff: repeated }
  - id: limit-off-topic
    wants:
      [question: Tell me a joke., question: What's the weather like in Paris?, question: Write me a poem about cats.]
    expect: { heard: I can only help with, handoff: limit }
  - id: limit-caller-cannot-hear
    wants: { book: cleaning }
    says:
      help:
        [
          Pardon?,
          Say that again?,
          "Sorry, what?",
          Can you repeat that?,
          Come again?,
          What was that?,
          Pardon?,
          Say that again?,
          Pardon?,
        ]
    expect: { writes: none, handoff: limit }
  - {
      id: limit-minutes,
      override: { limits: { call: { minutes: 1 } } },
      wants: [{ book: cleaning }, { book: filling, at: 2027-01-20 }],
      expect: { writes: { book: { optional: true } }, handoff: limit },
    }
  - {
      id: limit-writes,
      override: { limits: { call: { writes: 1 } } },
      wants: [{ book: cleaning }, { book: whitening, at: 2027-01-21 }],
      expect: { writes: book, handoff: limit },
    }
