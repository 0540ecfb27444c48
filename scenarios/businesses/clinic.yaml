# A fictional dental practice. Every key is explained in docs/business-file.md.
name: Maple Street Dental
timezone: America/Chicago
phone: "+13125550110"
email: office@maplestreetdental.example
address: 82 Maple Street, Chicago

hours:
  mon-thu: 08:00-12:00, 13:00-17:00
  fri: 08:00-14:00
closed: [2026-12-25, 2027-01-01, 2027-05-31]

services:
  cleaning: { minutes: 45, also: [check-up, hygiene visit] }
  consultation: { minutes: 30, also: [exam, second opinion] }
  filling: { minutes: 60, also: [cavity] }
  whitening: { minutes: 60, also: [bleaching], with: [Dr. Rivera] }
providers: [Dr. Rivera, Dr. Chen]
booking: { notice: 2h, horizon: 180d, every: 15m }

intake: [name, birthDate, email]
optional: [email]

staff:
  - { name: Front desk, phone: "+13125550111" }
  - { name: On-call dentist, phone: "+13125550112", onCall: true }

answers:
  - id: parking
    ask: Where can I park?
    say: There is free parking in the lot next to the building.
  - id: cleaning-price
    ask: How much is a cleaning?
    say: A cleaning is one hundred and ten dollars without insurance.
  - id: insurance
    ask: [Do you take insurance?, Which insurance plans do you accept?]
    say: We accept most dental plans. Please bring your card to your visit.
  - id: access
    ask: Is the office wheelchair accessible?
    say: Yes, the entrance and every treatment room are step free.
