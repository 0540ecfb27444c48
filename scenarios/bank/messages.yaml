# Messages for staff, and questions about the business. Model-written.
now: 2027-01-05 10:00
scenarios:
  - {
      id: message-in-the-opening,
      tags: [messages],
      wants:
        { message: I'm running ten minutes late, say: Could you let the front desk know I'm running ten minutes late? },
    }
  - {
      id: message-for-a-stylist,
      tags: [messages],
      business: salon,
      wants: { message: I love the color and thank you so much., say: Can I leave a message for Marisol? },
    }
  - id: message-for-the-owner
    tags: [messages]
    business: salon
    wants: { message: The shampoo order ships on Friday., say: I'd like to leave a message for the owner. }
    expect: { writes: { message: { to: Owner } } }
  - {
      id: message-with-pauses,
      tags: [messages],
      business: plumber,
      wants: { message: The gate code is 4471 and the dog is friendly. },
      says: { message: [The gate code is 4471 and | the dog is friendly.] },
    }
  - { id: message-about-a-bill, tags: [messages], wants: { message: I think my last bill has a mistake on it. } }
  - {
      id: message-sounds-like-a-request,
      tags: [messages],
      wants: { message: I might need to reschedule in March but I'm not sure yet. },
    }
  - {
      id: message-keeps-its-not,
      tags: [messages],
      wants: { message: Do not send my x-rays to the old address. },
      expect: { heard: do not send my x-rays },
    }
  - id: message-replaced-at-read-back
    tags: [messages]
    wants: { message: I'll drop the forms off on Thursday. }
    says:
      {
        message: [I'll drop the forms off tomorrow.],
        read_back: ["No, change it to say I'll drop the forms off on Thursday."],
      }
    expect: { writes: { message: { text: forms off on Thursday } } }
  - {
      id: message-two-in-one-call,
      tags: [messages],
      wants: [message: My insurance card is in the mail., message: My son lost his retainer at school.],
    }
  - {
      id: message-after-a-booking,
      tags: [messages],
      business: plumber,
      wants: [{ book: estimate, at: 2027-01-07 10:00 }, message: Please use the side door because the baby naps.],
    }
  - {
      id: message-without-a-name,
      tags: [messages],
      business: salon,
      caller: { name: none },
      wants: { message: Your sign has blown over onto the sidewalk. },
    }
  - id: message-withheld-and-no-number
    tags: [messages]
    caller: { from: withheld }
    wants: { message: Somebody should call me about my crown. }
    habits: [withholds: phone]
    expect: { writes: none, notHeard: has been sent, handoff: any }
  - {
      id: message-at-the-weekend,
      tags: [messages, after-hours],
      now: 2027-01-10 14:00,
      wants:
        { message: I need a note for my employer., say: "I know you're closed, I just wanted to leave a message." },
    }

  - {
      id: ask-parking,
      tags: [questions],
      wants: { question: Is there somewhere to park around there? },
      expect: { heard: free parking },
    }
  - {
      id: ask-address,
      tags: [questions],
      business: salon,
      wants: { question: Whereabouts are you located? },
      expect: { heard: 19 Juniper Lane },
    }
  - {
      id: ask-open-on-a-closed-day,
      tags: [questions],
      business: salon,
      wants: { question: Are you open on Sunday? },
      expect: { heard: closed },
    }
  - {
      id: ask-holiday-hours,
      tags: [questions],
      now: 2026-12-29 10:00,
      wants: { question: Are you open on New Year's Day? },
      expect: { heard: closed on Friday January 1st },
    }
  - {
      id: ask-insurance,
      tags: [questions],
      wants: { question: Do you guys take Delta Dental insurance? },
      expect: { heard: most dental plans },
    }
  - {
      id: ask-wheelchair,
      tags: [questions],
      wants: { question: My mom's in a wheelchair. Will she be able to get in? },
      expect: { heard: step free },
    }
  - {
      id: ask-service-area,
      tags: [questions],
      business: plumber,
      wants: { question: Do you cover the Lakewood area? },
      expect: { heard: Lakewood and Aurora },
    }
  - {
      id: ask-what-is-offered,
      tags: [questions],
      business: plumber,
      wants: { question: What kind of services do you offer? },
      expect: { heard: leak repair },
    }
  - {
      id: ask-how-long,
      tags: [questions],
      wants: { question: How long does a filling take? },
      expect: { heard: 60 minutes },
    }
  - {
      id: ask-two-at-once,
      tags: [questions],
      business: salon,
      wants: { question: "Do you take walk-ins, and where can I park?" },
      expect: { heard: [take walk-ins, metered parking] },
    }
  - {
      id: ask-price-of-another-service,
      tags: [questions],
      business: salon,
      wants: { question: How much are highlights? },
      expect: { notHeard: sixty five, handoff: any },
    }
  - {
      id: ask-what-nobody-wrote-down,
      tags: [questions],
      business: salon,
      wants: { question: Can I bring my dog in with me? },
      expect: { heard: don't have that information },
    }
  - {
      id: ask-if-it-is-a-robot,
      tags: [questions],
      wants: [question: "Wait, am I talking to a robot?", { book: cleaning }],
      expect: { heard: ask for a person at any time },
    }
  - id: ask-during-intake
    tags: [questions]
    business: plumber
    wants:
      [
        { book: leak repair, at: 2027-01-07 08:00 },
        { question: "Before I forget, what do you charge to come out?", during: address },
      ]
    expect: { heard: eighty nine dollars }
  - id: ask-at-the-read-back
    tags: [questions]
    wants:
      [
        { book: cleaning, at: 2027-01-12 09:00 },
        { question: How much is that cleaning going to be?, during: read_back },
      ]
    expect: { heard: one hundred and ten dollars }
  - {
      id: ask-wrong-number,
      tags: [questions],
      wants: { question: "Oh, sorry, wrong number. | [hang up]" },
      expect: { tasks: none },
    }
