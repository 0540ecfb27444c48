# Names, spellings, birth dates, emails, numbers and addresses, and corrections to each. Model-written.
tags: [details]
wants: { book: cleaning, at: 2027-01-12 09:00 }
scenarios:
  - id: name-spelling-beats-sound
    caller: { name: Jon Smyth }
    says: { name: ["Jon Smith, that's S M Y T H."] }
  - {
      id: name-in-alphabet-words,
      caller: { name: Amy Voss },
      says: { name: ["Amy Voss. V as in Victor, O, S as in Sam, S as in Sam."] },
    }
  - { id: name-double-letter, caller: { name: Ana Mattos }, says: { name: ["Ana Matos, M A double T O S."] } }
  - { id: name-first-only, says: { name: [Dana.] } }
  - { id: name-hyphen-and-apostrophe, caller: { name: Mary-Kate O'Donnell, email: mkod@gmail.com } }
  - {
      id: name-with-particles,
      caller: { name: José de la Cruz, email: jdlc@gmail.com },
      says: { name: [My name is José de la Cruz.] },
    }
  - { id: name-is-also-a-date, caller: { name: April May }, says: { name: [It's April May.] } }
  - { id: name-shared-with-the-dentist, caller: { name: Grace Chen }, says: { name: [Grace Chen.] } }
  - { id: name-with-a-title, caller: { name: Edith Crane }, says: { name: ["This is Mrs. Edith Crane, dear."] } }
  - { id: birth-in-figures, says: { birth_date: [3/9/84] } }
  - { id: birth-year-comes-later, says: { birth_date: [March ninth., Eighty-four.] } }
  - { id: birth-on-the-keypad, says: { birth_date: ["[press 03091984#]"] } }
  - { id: birth-in-the-future, says: { birth_date: ["March ninth, twenty thirty four."] } }
  - { id: birth-why-do-you-ask, says: { birth_date: [Why do you need that?] } }
  - id: birth-refused
    about: The practice needs it, so staff get the request.
    habits: [withholds: birthDate]
    expect: { writes: message, notHeard: is booked, handoff: any }
  - id: email-with-digits-and-underscore
    caller: { email: d_reyes84@outlook.com }
    says: { email: [d underscore reyes eighty four at outlook dot com] }
  - { id: email-in-two-parts, says: { email: [dana dot reyes | at gmail dot com] } }
  - {
      id: email-own-domain,
      caller: { email: dana@reyes-design.co.uk },
      says: { email: [It's dana at reyes hyphen design dot co dot uk.] },
    }
  - { id: email-declined, habits: [withholds: email], expect: { writes: { book: { email: none } } } }
  - id: email-needed-and-none
    override: { optional: [] }
    caller: { email: none }
    expect: { writes: message, notHeard: is booked, handoff: any }
  - id: phone-in-groups
    business: salon
    caller: { from: withheld, phone: +12125550177 }
    wants: { book: haircut, at: 2027-01-12 09:00 }
    says: { phone: [two one two | five five five | oh one seven seven] }
  - id: phone-triple-and-double
    caller: { from: withheld, phone: +13125550188 }
    wants: { message: I need a copy of my x-rays. }
    says: { phone: ["three one two, triple five, oh one double eight"] }
  - id: phone-keypad-after-two-misses
    business: salon
    caller: { from: withheld, phone: +12125550142 }
    wants: { book: blowout, at: 2027-01-12 09:00 }
    says: { phone: [two one two five five oh one, "uh, it's the usual one", "[press 2125550142#]"] }
  - id: phone-calling-from-work
    business: salon
    caller: { from: +12125550150, phone: +19175550161 }
    wants: { book: haircut, at: 2027-01-13 17:00 }
    says: { caller_id: ["No, this is my desk. Use my cell, 917-555-0161."] }
  - id: address-with-apartment
    business: plumber
    caller: { address: 77 Elm Street Apartment 4B }
    wants: { book: drain cleaning, at: 2027-01-06 10:00 }
    says: { address: ["77 Elm Street, apartment 4B."] }
  - id: address-in-words
    business: plumber
    caller: { address: 1240 Pine Avenue }
    wants: { book: estimate, at: 2027-01-06 10:00 }
    says: { address: [it's twelve forty pine avenue] }
  - id: address-in-the-opening
    business: plumber
    wants:
      {
        book: leak repair,
        at: 2027-01-05 14:00,
        say: I've got a leaky faucet at 418 Alder Street and tomorrow at two would be great.,
      }
    expect: { notHeard: street address }

  - { id: correct-name-at-read-back, tags: [corrections], habits: [corrects: name] }
  - { id: correct-birth-date-at-read-back, tags: [corrections], habits: [corrects: birthDate] }
  - id: correct-only-the-email-domain
    tags: [corrections]
    caller: { email: dana.reyes@yahoo.com }
    says: { email: [dana dot reyes at gmail dot com], read_back: ["No, it's yahoo, not gmail."] }
  - id: correct-year-at-next-question
    tags: [corrections]
    says: { birth_date: ["March 9th, 1983."], email: ["Oh wait, sorry, 1984."] }
  - id: correct-after-a-pause
    tags: [corrections]
    says: { birth_date: ["March 19th, 1984 | no, the ninth, March 9th, 1984"] }
  - id: correct-house-number
    tags: [corrections]
    business: plumber
    wants: { book: estimate, at: 2027-01-06 10:00 }
    says: { address: [480 Alder Street.], read_back: ["No, it's 418."] }
  - id: correct-callback-number
    tags: [corrections]
    caller: { from: withheld }
    wants: { message: Please ring me about my retainer. }
    habits: [corrects: phone]
  - id: correct-service-at-read-back
    tags: [corrections]
    wants: { book: filling, at: 2027-01-12 09:00, say: I'd like a cleaning on January 12th at nine. }
    says: { read_back: ["Oh, did I say cleaning? I meant a filling."] }
  - id: correct-provider-at-read-back
    tags: [corrections]
    wants: { book: cleaning, at: 2027-01-12 09:00, with: Dr. Chen, say: I'd like a cleaning on January 12th at nine. }
    says: { read_back: ["Yes, with Dr. Chen."] }
  - id: correct-day-in-the-birth-month
    about: The new day is in the month of the caller's birthday, and is still about the visit.
    tags: [corrections]
    now: 2027-03-01 09:00
    wants: { book: cleaning, at: 2027-03-17 14:00, say: A cleaning on March 3rd at two please. }
    says: { read_back: ["No, could it be on the 17th of March?"] }
    expect: { notHeard: birth March 17th }
  - id: correct-day-during-intake
    tags: [corrections]
    wants: { book: cleaning, at: 2027-01-14 09:00, say: Cleaning on January 12th at nine please. }
    says: { birth_date: ["Hang on, I'm away on the twelfth. Can we do January 14th at nine instead?"] }
  - id: correct-after-a-bare-no
    tags: [corrections]
    wants: { book: cleaning, at: 2027-01-12 11:00, say: Can I book a cleaning January 12th at 9? }
    says: { read_back: [No.], what_to_change: ["The time. Eleven's better."] }
