# Everyday calls that suit real speech: no scripts, no split-second timing, and details that can be said. Model-written.
tags: [audio]
now: 2027-01-05 10:00
scenarios:
  - id: spoken-haircut
    business: salon
    caller: { name: Sarah Miller }
    wants: { book: haircut, at: 2027-01-08 14:00, say: "Hi, I'd like a haircut on Friday at two in the afternoon." }
  - id: spoken-color-with-stylist
    business: salon
    caller: { name: Linda Parker }
    wants: { book: color, at: 2027-01-13 11:00, with: Priya }
  - id: spoken-first-opening
    business: salon
    caller: { name: Emma Wilson }
    wants: { book: blowout, say: "I need a blowout, as soon as you can fit me in." }
  - id: spoken-cleaning-with-email
    caller: { name: David Brown, birthDate: 1979-08-23 }
    wants: { book: cleaning, at: 2027-01-12 09:00 }
  - id: spoken-exam-without-email
    caller: { name: Robert Young, birthDate: 1951-04-17, email: none }
    wants: { book: consultation, at: 2027-01-07 13:00-17:00, say: Could I come in for an exam on Thursday afternoon? }
  - id: spoken-drain
    business: plumber
    caller: { name: James Carter, address: 52 Lake Street }
    wants:
      {
        book: drain cleaning,
        at: 2027-01-06 08:00-12:00,
        say: My kitchen sink is clogged. Can someone come tomorrow morning?,
      }
  - id: spoken-estimate-other-number
    business: plumber
    caller: { name: Mary Johnson, address: 900 Park Avenue, from: +13035550171, phone: +13035550186 }
    wants: { book: estimate, at: 2027-01-11 14:00 }
  - id: spoken-second-choice
    business: salon
    caller: { name: Kevin Baker }
    busy: [2027-01-09]
    wants: { book: haircut, at: [2027-01-09 10:00, 2027-01-12 17:00] }
  - id: spoken-time-corrected
    business: salon
    caller: { name: Laura Adams }
    wants: { book: blowout, at: 2027-01-14 15:00 }
    habits: [corrects: when]
  - id: spoken-move
    business: salon
    caller: { name: Susan Walker }
    bookings: [haircut 2027-01-08 10:00]
    wants: { move: 2027-01-08 10:00, to: 2027-01-15 16:00 }
  - id: spoken-cancel
    caller: { name: Michael Davis, birthDate: 1966-10-12 }
    bookings: [filling 2027-01-14 10:00]
    wants: { cancel: 2027-01-14 10:00, say: Something came up and I have to cancel my appointment. }
  - id: spoken-check
    business: salon
    caller: { name: Nancy Hall }
    bookings: [color 2027-01-20 13:00]
    wants: { check: 2027-01-20 13:00, say: Can you remind me when my appointment is? }
  - id: spoken-message
    caller: { name: Peter Robinson }
    wants: { message: Please send my records to my new dentist. }
  - id: spoken-dictated-number
    business: salon
    caller: { name: Helen Morgan, from: withheld, phone: +12125550194 }
    wants: { message: I think I left my glasses at the front desk. }
  - id: spoken-hours
    wants: { question: What time do you close on Friday? }
    expect: { heard: 2 PM }
  - id: spoken-price-then-booking
    business: salon
    caller: { name: Daniel Harris }
    wants: [question: How much is a haircut?, { book: haircut, at: 2027-01-07 12:00 }]
    expect: { heard: sixty five dollars }
  - id: spoken-person
    wants: { person: "Can I speak to a real person, please?" }
  - id: spoken-person-at-night
    now: 2027-01-05 21:00
    caller: { name: Karen Thomas }
    wants: { person: I'd like to talk to the receptionist., leave: Please call me in the morning about my forms. }
    expect: { writes: message, heard: closed right now }
  - id: spoken-gas
    business: plumber
    wants: { emergency: I can smell gas in my basement. }
    expect: { heard: Leave the building }
  - id: spoken-bill
    wants: { question: I was charged twice and I want a refund. }
    expect: { handoff: money }
