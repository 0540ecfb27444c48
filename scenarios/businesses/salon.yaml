# A fictional hair salon, with stylists who keep their own hours.
name: Juniper Hair Studio
timezone: America/New_York
phone: "+12125550120"
email: hello@juniperhair.example
address: 19 Juniper Lane, New York

hours:
  tue-fri: 9am-7pm
  sat: 9am-4pm
  sun, mon: closed
closed: [2026-12-24 to 2026-12-26, 2027-01-01]

services:
  haircut: { minutes: 45, also: [cut, trim] }
  color: { minutes: 2 hours, also: [highlights, dye, roots], with: [Marisol, Priya], buffer: 15m }
  blowout: { minutes: 30, also: [blow-dry] }
providers:
  - Marisol
  - name: Priya
    hours: { wed-sat: 10am-4pm }
  - name: Theo
    off: [2027-02-01 to 2027-02-07]
booking: { notice: 1h, horizon: 90d, every: 15m, cancelNotice: 24h }

intake: [name, phone]

staff:
  - { name: Reception, phone: "+12125550121" }
  - { name: Owner, phone: "+12125550122", onCall: true }

answers:
  - id: haircut-price
    ask: How much is a haircut?
    say: A haircut is sixty five dollars.
  - id: walk-ins
    ask: Do you take walk-ins?
    say: We take walk-ins when a stylist is free, but booking ahead is safer.
  - id: parking
    ask: Where can I park?
    say: There is metered parking on Juniper Lane.
