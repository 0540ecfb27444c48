import type { Business } from '../business/business.js';
import { readConsent } from '../language/consent.js';
import { readEmergency } from '../language/emergency.js';
import { readIntent } from '../language/intent.js';
import { wantsPerson } from '../language/person.js';
import { readTopic } from '../language/topics.js';
import { reasonToHold } from './gate.js';
import { newRecord } from './record.js';

/** Two of each kind, since a pattern is compiled again, to machine code, when it is used a second time. */
const CALLER_SAYS = ['Hello, I have just moved to the area.', 'Yes, that is fine, and my name is Sam.'];
const MODEL_SAYS = [
  'Of course.',
  'Who is the first visit for?',
  'I have Tuesday at nine.',
  'We could do Friday at ten.',
  'Is it 12 Harbor Street?',
  'Is it 14 Mill Road?',
];

/** The largest patterns are compiled at first use, which would stop every call's audio for half a second. */
export function warmUp(businesses: Business[], nowMs: number): void {
  for (const sentence of CALLER_SAYS) {
    readEmergency(sentence, { trade: 'clinic' });
    for (const read of [wantsPerson, readIntent, readTopic, readConsent]) read(sentence);
  }
  const business = businesses.find(({ speech }) => speech !== 'strict');
  if (!business) return;
  const record = newRecord({ id: '', businessId: business.id, channel: 'none', spoofed: false, startedAtMs: nowMs });
  for (const sentence of MODEL_SAYS) reasonToHold(sentence, { business, record, nowMs });
}
