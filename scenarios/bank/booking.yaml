# Booking, in its many forms. Model-written.
tags: [booking]
now: 2027-01-05 10:00
scenarios:
  - id: book-names-no-service
    wants: { book: filling, at: 2027-01-13 10:00, say: "Yeah hi, I need to make an appointment." }
  - id: book-by-another-name
    wants: { book: cleaning, at: 2027-01-14, say: I'm way overdue for a check-up. Got anything on the fourteenth? }
    expect: { notHeard: which service }
  - id: book-from-a-symptom
    wants: { book: consultation, say: One of my back teeth has been kind of achy and I'd like somebody to take a look. }
  - id: book-named-dentist
    wants:
      {
        book: cleaning,
        at: 2027-01-11 15:00,
        with: Dr. Chen,
        say: "Is Doctor Chen free for a cleaning Monday at three?",
      }
  - id: book-dentist-busy-then
    busy: [2027-01-12 08:00-12:00 with Dr. Chen]
    wants: { book: filling, with: Dr. Chen, at: [2027-01-12 09:00, 2027-01-12 13:00-17:00] }
  - id: book-falls-to-free-dentist
    busy: [2027-01-12 with Dr. Rivera]
    wants: { book: cleaning, at: 2027-01-12 11:00 }
    expect: { writes: { book: { provider: Dr. Chen } } }
  - id: book-over-lunch
    wants:
      {
        book: cleaning,
        at: [2027-01-13 12:15, 2027-01-13 13:00],
        say: Could I do a cleaning on my lunch break? January 13th at 12:15.,
      }
  - id: book-would-run-past-closing
    wants: { book: filling, at: [2027-01-08 13:30, 2027-01-08 13:00] }
    expect: { writes: { book: { at: 2027-01-08 13:00 } } }
  - id: book-inside-the-notice
    wants:
      {
        book: consultation,
        at: [2027-01-05 10:30, 2027-01-05 13:00-17:00],
        say: I'm around the corner. Could I get an exam at ten thirty today?,
      }
    expect: { writes: { book: { at: 2027-01-05 13:00-17:00 } } }
  - id: book-beyond-the-horizon
    business: plumber
    wants:
      {
        book: estimate,
        at: 2027-06-15 10:00,
        say: We're remodeling this summer. Can I get a quote on June 15th at ten?,
      }
    expect: { writes: none, heard: further ahead }
  - id: book-week-is-full
    busy: [2027-01-11 to 2027-01-15]
    wants:
      {
        book: cleaning,
        at: [2027-01-11 to 2027-01-15, 2027-01-18 to 2027-01-22],
        say: I'd like a cleaning sometime next week.,
      }
  - id: book-only-one-time-will-do
    business: salon
    busy: [2027-01-09]
    wants:
      {
        book: blowout,
        at: 2027-01-09 09:00,
        say: I need a blowout Saturday at nine. It's for a wedding so it has to be then.,
      }
    expect: { writes: none, notHeard: is booked }
  - id: book-picks-by-position
    wants: { book: cleaning, at: 2027-01-13, say: What have you got for a cleaning on January 13th? }
    says: { slot: [The second one's good.] }
  - id: book-whichever
    business: salon
    wants: { book: haircut, at: 2027-01-07, say: Just a trim on Thursday if you can. }
    says: { slot: ["Oh, whichever, I'm easy."] }
  - id: book-anything-later
    wants: { book: cleaning, at: 2027-01-14 13:00-17:00, say: I'm after a cleaning on January 14th. }
    says: { slot: ["Hmm, got anything later in the day?"] }
  - id: book-only-after-work
    business: salon
    wants: { book: haircut, at: any 17:00-19:00, say: "I need a cut but I work till five, so it has to be after five." }
  - id: book-before-school-run
    wants: { book: consultation, at: 2027-01-07 08:00-09:00, say: Could I have an exam Thursday before nine? }
  - id: book-not-a-certain-day
    wants: { book: cleaning, at: 2027-01-12 to 2027-01-15, say: "A cleaning next week please, any day but Monday." }
  - id: book-stylist-not-in-that-day
    business: salon
    wants: { book: color, with: Priya, at: [2027-01-12 11:00, 2027-01-13 11:00] }
    expect: { writes: { book: { at: 2027-01-13 } } }
  - id: book-stylist-on-vacation
    business: salon
    wants: { book: haircut, with: Theo, at: [2027-02-03 12:00, 2027-02-09 12:00] }
  - id: book-anyone-will-do
    business: salon
    wants: { book: color, at: 2027-01-14 13:00, say: "My roots need doing. January 14th at one, and I don't mind who." }
  - id: book-clears-the-buffer
    about: Another color ends at noon, and the chair is cleaned until a quarter past.
    business: salon
    customers: [{ name: Bea Ortiz, phone: +12125550133, bookings: [color 2027-01-12 10:00 with Marisol] }]
    wants: { book: haircut, with: Marisol, at: [2027-01-12 12:00, 2027-01-12 12:15-13:00] }
    expect: { writes: { book: { at: 2027-01-12 12:15-13:00 } } }
  - id: book-inside-an-arrival-window
    business: plumber
    wants:
      {
        book: leak repair,
        at: 2027-01-07 11:00,
        say: The pipe under my bathroom sink drips. Can somebody be here Thursday at eleven?,
      }
    expect: { heard: between 10 AM and }
  - id: book-saturday-morning-call-out
    business: plumber
    wants: { book: water heater service, at: 2027-01-09, say: We've got no hot water and I'm only home on Saturday. }
  - id: book-service-not-offered
    business: salon
    wants: { question: "Hi, can I book a pedicure?" }
    says: { service: ["Oh, never mind then."] }
    expect: { writes: none, handoff: any }
  - id: book-returning-customer
    bookings: [cleaning 2027-01-12 09:00]
    wants: { book: whitening, at: 2027-01-26 14:00, say: I'm already a patient there and I'd like to book a whitening. }
  - id: book-two-services
    business: salon
    wants:
      [
        { book: color, at: 2027-01-14 10:00 },
        { book: blowout, at: 2027-01-16 09:00, say: "Yes, I also want a blowout on the sixteenth at nine." },
      ]
  - id: book-odd-minute
    wants:
      {
        book: consultation,
        at: 2027-01-11 14:20,
        say: My bus gets in at quarter past so could I do an exam Monday at 2:20?,
      }
  - id: book-availability-question
    business: salon
    wants: { book: haircut, at: 2027-01-06, say: Do you guys have any openings tomorrow? }
  - id: book-says-hello-first
    business: plumber
    wants: { book: drain cleaning, at: 2027-01-08 14:00, say: "Hello? Is this the plumber?" }
