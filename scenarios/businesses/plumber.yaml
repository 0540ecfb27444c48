# A fictional plumber, who promises an arrival window and keeps travel time free between jobs.
name: Copper Creek Plumbing
timezone: America/Denver
phone: "+13035550130"
email: dispatch@coppercreekplumbing.example

hours:
  mon-fri: 8am-6pm
  sat: 8am-12pm
closed: [2026-12-25, 2027-01-01]

services:
  drain cleaning: { minutes: 60, also: [clog, blocked drain, slow drain, backed up] }
  leak repair: { minutes: 90, also: [leak, leaky, drip] }
  water heater service: { minutes: 90, also: [water heater, no hot water], with: [Hank] }
  estimate: { minutes: 30, also: [quote] }
providers: [Hank, Luis]
booking: { notice: 3h, horizon: 60d, window: 2h, buffer: 30m }

intake: [name, address, phone]

staff:
  - { name: Dispatch, phone: "+13035550131" }
  - { name: On-call plumber, phone: "+13035550132", onCall: true }

emergency:
  script:
    gas: Leave the building now, and don't touch any switches. Once you are outside, call 9 1 1.
    flooding: If you can reach it safely, turn off the main water valve. Stay away from outlets and wiring.
    default: If anyone is in danger, hang up and call 9 1 1 now.
  phrases: [sewage backup, burst pipe]
  repeat: 5m

answers:
  - id: call-out-fee
    ask: [How much is the call-out fee?, What do you charge to come out?]
    say: The call-out fee is eighty nine dollars, and it counts toward the repair.
  - id: area
    ask: [What areas do you serve?, What areas do you cover?]
    say: We cover Denver, Lakewood and Aurora.
  - id: licence
    ask: [Are you licensed?, Are you insured?]
    say: Yes, we are licensed and insured.
