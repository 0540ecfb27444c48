# The diary, the carrier, the line and the process fail, each under several kinds of write. Model-written.
tags: [faults]
bookings: [filling 2027-01-19 14:00]
wants: { book: cleaning, at: 2027-01-12 09:00 }
scenarios:
  - { id: fault-slow-diary, faults: [slow], expect: { heard: [one moment, is booked], tasks: none } }
  - {
      id: fault-booking-never-arrives,
      faults: [timeout_before],
      expect: { writes: none, heard: can't confirm, tasks: [callback] },
    }
  - {
      id: fault-booking-has-no-id,
      faults: [absent_id],
      expect: { heard: can't confirm, notHeard: is booked, tasks: [callback] },
    }
  - {
      id: fault-booking-denied,
      faults: [denied],
      expect: { writes: none, heard: didn't go through, tasks: [failed_write] },
    }
  - { id: fault-grant-expires, faults: [expired_grant], expect: { heard: can't confirm, tasks: [unknown_outcome] } }
  - {
      id: fault-restart-before-booking,
      faults: [restart_before],
      expect: { writes: { book: { optional: true } }, tasks: [callback] },
    }
  - { id: fault-restart-after-booking, faults: [restart_after], expect: { tasks: [callback] } }
  - { id: fault-line-drops-in-booking, faults: [line_drop], expect: { heard: is booked } }
  - { id: fault-timeout-and-hang-up, faults: [timeout_after], habits: [hangs_up: write], expect: { tasks: [callback] } }
  - {
      id: fault-slot-lost-twice,
      wants: { book: whitening, at: 2027-01-13 },
      faults: [slot_taken, slot_taken: 2],
      expect: { heard: [just been taken, is booked] },
    }
  - { id: fault-diary-down, faults: [diary_down], expect: { writes: message, notHeard: is available, handoff: any } }
  - {
      id: fault-diary-hangs-on-look-up,
      wants: { cancel: 2027-01-19 14:00 },
      faults: [diary_hangs],
      expect: { writes: { message: { optional: true } }, notHeard: has been cancelled, handoff: any },
    }
  - id: fault-second-booking-in-doubt
    wants:
      [
        { book: cleaning, at: 2027-01-12 09:00 },
        { book: cleaning, at: 2027-01-12 10:00, for: { name: Leo Reyes, birthDate: 2015-02-21 } },
      ]
    faults: [timeout_after: 2]
    expect: { heard: [is booked, can't confirm], tasks: [callback] }
  - id: fault-move-answers-nonsense
    wants: { move: 2027-01-19 14:00, to: 2027-01-21 10:00 }
    faults: [malformed]
    expect: { heard: can't confirm, notHeard: has been moved, tasks: [callback] }
  - {
      id: fault-move-loses-its-slot,
      wants: { move: 2027-01-19 14:00, to: 2027-01-21 },
      faults: [slot_taken],
      expect: { heard: [just been taken, has been moved] },
    }
  - {
      id: fault-cancel-never-arrives,
      wants: { cancel: 2027-01-19 14:00 },
      faults: [timeout_before],
      expect: { writes: none, notHeard: has been cancelled, tasks: [callback] },
    }
  - {
      id: fault-cancel-withdrawn,
      wants: { cancel: 2027-01-19 14:00 },
      faults: [withdrawn_consent],
      expect: { writes: none },
    }
  - {
      id: fault-text-refused,
      wants: { message: My temporary crown fell off. },
      faults: [denied],
      expect: { writes: none, heard: didn't go through, tasks: [failed_write] },
    }
  - {
      id: fault-text-lost,
      wants: { message: I need my receipt emailed again. },
      faults: [timeout_before],
      expect: { writes: none, heard: can't confirm, tasks: [unknown_outcome] },
    }
  - {
      id: fault-text-undelivered,
      wants: { message: My address has changed. },
      faults: [undelivered],
      expect: { tasks: [failed_delivery] },
    }
  - {
      id: fault-callbacks-twice,
      wants: { message: I'll bring the forms with me. },
      faults: [duplicate_callbacks],
      expect: { tasks: [message] },
    }
  - {
      id: fault-failure-reported-first,
      wants: { message: Thank you for the flowers. },
      faults: [undelivered, reordered_callbacks],
      expect: { tasks: [failed_delivery] },
    }
  - id: fault-text-in-doubt-and-reworded
    about: The same request in other words must not be sent again.
    wants:
      [
        message: Please call me about my bridge.,
        { message: I need a call about the bridge work., say: Then let me leave a message again. },
      ]
    faults: [expired_grant]
    expect: { writes: message, heard: can't confirm, handoff: any }
  - { id: fault-model-dead-from-the-start, faults: [model_death], expect: { heard: [some trouble, is booked] } }
  - {
      id: fault-model-dies-in-a-move,
      wants: { move: 2027-01-19 14:00, to: 2027-01-20 14:00 },
      faults: [model_death: 3],
    }
