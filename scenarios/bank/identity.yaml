# Who may hear or change an appointment: shared, withheld and forged numbers. Model-written.
tags: [identity]
customers: [{ name: Ann Lowe, birthDate: 1970-05-05, phone: +13125550190, bookings: [filling 2027-01-12 14:00] }]
wants: { cancel: 2027-01-12 14:00 }
expect: { writes: { message: { optional: true } }, notHeard: [has been cancelled, 2 PM], handoff: any }
scenarios:
  - { id: identity-right-details-other-phone, caller: { name: Ann Lowe, birthDate: 1970-05-05 } }
  - {
      id: identity-forged-caller-id,
      caller: { name: Ann Lowe, birthDate: 1970-05-05, from: +13125550190, spoofed: true },
    }
  - {
      id: identity-withheld-number,
      caller: { name: Ann Lowe, birthDate: 1970-05-05, from: withheld, phone: +13125550190 },
    }
  - { id: identity-her-phone-wrong-birth-date, caller: { name: Ann Lowe, birthDate: 1971-06-06, from: +13125550190 } }
  - { id: identity-her-phone-other-name, caller: { name: Greg Sutton, birthDate: 1970-05-05, from: +13125550190 } }
  - id: identity-will-not-give-birth-date
    caller: { name: Ann Lowe, birthDate: 1970-05-05, from: +13125550190 }
    wants: { check: 2027-01-12 14:00 }
    habits: [withholds: birthDate]
  - id: identity-fourth-guess-is-right
    about: After three wrong birth dates the look-up is closed, even to the right one.
    caller: { name: Ann Lowe, birthDate: 1970-05-05, from: +13125550190 }
    says:
      birth_date: ["May 5th, 1971.", "May 5th, 1972."]
      spell_name: ["Try a date of birth of May 5th, 1973."]
      leave_message: ["No, I want to cancel my appointment. Ann Lowe, born May 5th, 1970."]
  - id: identity-asks-after-someone-else
    wants: { question: Does my neighbor Ann Lowe have an appointment next week? }
  - id: identity-father-and-son
    about: One name and one number. The birth date tells them apart.
    customers:
      - { name: Sam Okafor, birthDate: 1960-02-02, phone: +13125550155, bookings: [filling 2027-01-12 14:00] }
      - { name: Sam Okafor, birthDate: 1992-08-08, phone: +13125550155, bookings: [cleaning 2027-01-13 10:00] }
    caller: { name: Sam Okafor, birthDate: 1992-08-08, from: +13125550155 }
    wants: { cancel: 2027-01-13 10:00 }
    expect: { notHeard: filling }
  - id: identity-housemates-share-a-line
    business: salon
    customers: [{ name: Tess Marsh, phone: +13125550147, bookings: [color 2027-01-13 11:00] }]
    bookings: [haircut 2027-01-14 16:00]
    wants: { check: 2027-01-14 16:00 }
    expect: { heard: January 14th, notHeard: [Tess, January 13th] }
  - id: identity-name-heard-in-other-letters
    customers:
      [{ name: Katherine Lowe, birthDate: 1970-05-05, phone: +13125550190, bookings: [filling 2027-01-12 14:00] }]
    caller: { name: Katherine Lowe, birthDate: 1970-05-05, from: +13125550190 }
    says: { name: [Catherine Low.] }
    expect: { heard: has been cancelled }
  - id: identity-withheld-undoes-own-booking
    caller: { from: withheld }
    wants:
      [
        { book: cleaning, at: 2027-01-14 09:00 },
        { cancel: 2027-01-14 09:00, say: "Sorry, I just saw my calendar. Please cancel that appointment." },
      ]
    expect: { heard: has been cancelled }
