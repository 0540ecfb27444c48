# How people behave on the phone: rambling, butting in, going quiet, second thoughts and hanging up. Model-written.
tags: [habits]
wants: { book: cleaning, at: 2027-01-12 09:00 }
scenarios:
  - id: habit-long-story
    habits: [rambles]
    wants:
      book: cleaning
      at: 2027-01-12 09:00
      say: So we just moved here from Ohio, and my neighbor, lovely woman, she's been coming to you for years, anyway she said I should call and get a cleaning.
  - { id: habit-answers-early, habits: [interrupts] }
  - { id: habit-talks-over-the-notice, habits: [interrupts: notice], expect: { heard: this call is transcribed } }
  - { id: habit-uh-huh-over-read-back, habits: [interrupts: read_back] }
  - { id: habit-wait-over-read-back, habits: [{ interrupts: read_back, say: "Wait, wait." }] }
  - {
      id: habit-yes-before-the-details,
      habits: [{ interrupts: read_back, say: "Yes, book it." }, hangs_up: read_back],
      expect: { writes: none, tasks: [abandoned] },
    }
  - { id: habit-talks-over-the-outcome, habits: [interrupts: outcome], expect: { heard: is booked } }
  - { id: habit-asks-again-during-the-write, habits: [{ interrupts: write, say: "Did you book it? Book it, please." }] }
  - {
      id: habit-one-more-thing,
      habits: [{ interrupts: goodbye, say: "Oh wait, where do I park?" }],
      expect: { heard: free parking },
    }
  - { id: habit-say-that-again, says: { read_back: ["Sorry, could you repeat that?"] } }
  - {
      id: habit-fetches-the-calendar,
      says: { read_back: ["Hold on, let me grab my calendar. | [silence] | [silence] | Okay, I'm back."] },
    }
  - { id: habit-yes-on-the-keypad, says: { read_back: ["[press 1]"] } }
  - {
      id: habit-no-on-the-keypad,
      says: { read_back: ["[press 2]"], what_to_change: ["Forget it, I'll call back. | [hang up]"] },
      expect: { writes: none },
    }
  - { id: habit-yes-in-other-words, says: { yes: ["Sounds like a plan, let's do it."] } }
  - {
      id: habit-yes-with-a-question,
      says: { yes: ["Yes please. Do you take insurance?"] },
      expect: { heard: most dental plans },
    }
  - {
      id: habit-maybe,
      says: { read_back: ["I guess, maybe, I'd have to ask my wife. | [silence] | [silence] | [hang up]"] },
      expect: { writes: none, tasks: [abandoned] },
    }
  - id: habit-yes-then-another-time
    wants: { book: cleaning, at: [2027-01-12 09:00, 2027-01-12 14:00] }
    habits: [withdraws: "Oh, no, wait, two in the afternoon is better."]
    expect: { writes: { book: { at: 2027-01-12 14:00 } } }
  - { id: habit-quiet-once, habits: [silent: birth_date], expect: { heard: still there } }
  - {
      id: habit-quiet-at-the-read-back,
      habits: [{ silent: read_back, times: 3 }],
      expect: { writes: none, tasks: [abandoned] },
    }
  - {
      id: habit-pocket-dial,
      wants: [],
      habits: [{ silent: help, times: 5 }],
      expect: { heard: hang up now, tasks: none },
    }
  - { id: habit-hangs-up-in-intake, habits: [hangs_up: email], expect: { writes: none, tasks: [abandoned] } }
  - { id: habit-hangs-up-after-the-yes, habits: [hangs_up: write], expect: { tasks: [callback] } }
  - {
      id: habit-hangs-up-before-dictating,
      wants: { message: Call me. },
      habits: [hangs_up: message],
      expect: { writes: none, tasks: [abandoned] },
    }
