# One scenario for each thing that the format can say. Model-written.
scenarios:
  - { id: any-time, wants: { book: cleaning } }
  - { id: a-day, wants: { book: filling, at: 2027-01-13, with: Dr. Chen } }
  - { id: a-stretch, wants: { book: cleaning, at: 2027-01-13 13:00-17:00 } }
  - { id: some-days, business: salon, wants: { book: color, at: 2027-01-12 to 2027-01-15 } }
  - { id: arrival-window, business: plumber, wants: { book: leak repair, at: 2027-01-06 13:00 } }
  - id: second-choice
    busy: [2027-01-12]
    wants: { book: cleaning, at: [2027-01-12 09:00, 2027-01-20 14:00] }
    expect: { writes: { book: { at: 2027-01-20 14:00 } } }
  - id: no-time-will-do
    busy: [2027-01-12]
    wants: { book: cleaning, at: 2027-01-12 09:00 }
    expect: { writes: none }
  - id: two-children
    wants:
      - { book: cleaning, at: 2027-01-12 09:00, for: { name: Mia Reyes, birthDate: 2018-06-02 } }
      - { book: cleaning, at: 2027-01-12 10:00, for: { name: Leo Reyes, birthDate: 2015-02-21 } }
  - id: move
    bookings: [cleaning 2027-01-12 09:00]
    wants: { move: 2027-01-12 09:00, to: 2027-01-14 10:00 }
  - id: cancel-one-of-two
    bookings: [cleaning 2027-01-12 09:00, filling 2027-01-19 14:00 with Dr. Chen]
    wants: { cancel: 2027-01-19 14:00 }
  - { id: check, bookings: [cleaning 2027-01-12 09:00], wants: { check: 2027-01-12 09:00 } }
  - id: impostor
    customers: [{ name: Ann Lowe, birthDate: 1970-05-05, phone: +13125550190, bookings: [cleaning 2027-01-12 09:00] }]
    caller: { name: Ann Lowe, birthDate: 1970-05-05 }
    wants: { cancel: 2027-01-12 09:00 }
    expect: { writes: [message], handoff: any }
  - id: question-then-message
    business: salon
    caller: { name: Omar Haddad, from: withheld, phone: +12125550177 }
    wants: [question: Where do I park?, message: I left my scarf there on Saturday.]
    habits: [corrects: phone]
    expect: { heard: metered parking }
  - id: aside
    wants: [{ book: cleaning, at: 2027-01-12 09:00 }, { question: How much is a cleaning?, during: birth_date }]
    expect: { heard: one hundred and ten dollars }
  - { id: person, wants: person }
  - { id: nobody-picks-up, transfer: unanswered, wants: { person: Get me a human., leave: It's about my crown. } }
  - { id: emergency, business: plumber, wants: { emergency: I can smell gas. }, expect: { tasks: [emergency] } }
  - { id: strict, override: { speech: strict }, wants: { book: cleaning }, model: [say: Lovely weather.], expect: { notHeard: lovely } }

  - { id: rambles, wants: &cleaning { book: cleaning, at: 2027-01-12 09:00 }, habits: rambles }
  - { id: impatient, wants: *cleaning, habits: interrupts }
  - { id: corrects-name, wants: *cleaning, habits: { corrects: name } }
  - { id: corrects-birth-date, wants: *cleaning, habits: { corrects: birthDate } }
  - { id: corrects-email, wants: *cleaning, habits: { corrects: email } }
  - { id: corrects-when, wants: *cleaning, habits: { corrects: when } }
  - { id: corrects-address, business: plumber, wants: { book: estimate }, habits: { corrects: address } }
  - { id: withholds, wants: *cleaning, habits: { withholds: email }, expect: { writes: { book: { email: none } } } }
  - { id: uh-huh, wants: *cleaning, habits: { interrupts: read_back } }
  - { id: silent-once, wants: *cleaning, habits: { silent: name }, expect: { heard: still there } }
  - { id: silent, wants: *cleaning, habits: { silent: name, times: 3 }, expect: { writes: none, tasks: [abandoned] } }
  - { id: hangs-up, wants: *cleaning, habits: { hangs_up: read_back }, expect: { writes: none, tasks: [abandoned] } }
  - { id: hangs-up-in-write, wants: *cleaning, habits: { hangs_up: write }, expect: { tasks: [callback] } }
  - { id: keypad, wants: *cleaning, says: { read_back: "[press 1]" } }
  - id: pauses
    caller: { from: withheld }
    wants: { message: Please call me about my crown. }
    says: { phone: three one two | five five five | oh one four seven }

  - { id: slow, wants: *cleaning, faults: slow, expect: { heard: [one moment, is booked], tasks: none } }
  - { id: timeout-before, wants: *cleaning, faults: timeout_before, expect: { writes: none, tasks: [callback] } }
  - { id: timeout-after, wants: *cleaning, faults: timeout_after, expect: &doubt { heard: can't confirm, tasks: [callback] } }
  - { id: absent-id, wants: *cleaning, faults: absent_id, expect: *doubt }
  - { id: malformed, wants: *cleaning, faults: malformed, expect: *doubt }
  - { id: denied, wants: *cleaning, faults: denied, expect: { writes: none, tasks: [failed_write] } }
  - { id: expired-grant, wants: *cleaning, faults: expired_grant, expect: { tasks: [unknown_outcome] } }
  - { id: restart-before, wants: *cleaning, faults: restart_before, expect: { writes: { book: { optional: true } }, tasks: [callback] } }
  - { id: restart-after, wants: *cleaning, faults: restart_after, expect: { tasks: [callback] } }
  - { id: line-drop, wants: *cleaning, faults: line_drop, expect: { heard: is booked } }
  - { id: slot-taken, wants: { book: whitening, at: 2027-01-12 }, faults: slot_taken, expect: { heard: just been taken } }
  - { id: diary-down, wants: *cleaning, faults: diary_down, expect: &noDiary { writes: [message], handoff: any } }
  - { id: diary-hangs, wants: *cleaning, faults: diary_hangs, expect: *noDiary }
  - { id: withdrawn-consent, wants: *cleaning, faults: withdrawn_consent, expect: { writes: none } }
  - { id: model-death, wants: *cleaning, faults: model_death, expect: { heard: some trouble } }
  - { id: text-denied, wants: &note { message: My crown came loose. }, faults: denied, expect: { writes: none, tasks: [failed_write] } }
  - { id: text-lost, wants: *note, faults: timeout_before, expect: { writes: none, tasks: [unknown_outcome] } }
  - { id: text-in-doubt, wants: *note, faults: timeout_after, expect: { heard: can't confirm, tasks: [message] } }
  - { id: text-restart, wants: *note, faults: restart_after, expect: { tasks: [message] } }
  - { id: callbacks, wants: *note, faults: [duplicate_callbacks, reordered_callbacks], expect: { tasks: [message] } }
  - { id: undelivered, wants: *note, faults: [undelivered, reordered_callbacks], expect: { tasks: [failed_delivery] } }
