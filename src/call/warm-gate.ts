import type { Business } from '../business/business.js';
import { reasonToHold } from './gate.js';
import { newRecord } from './record.js';

/** Each twice, since a pattern is compiled again when it is used a second time. */
const SENTENCES = ['Of course.', 'Who is the first visit for?', 'I have Tuesday at nine.'].flatMap((each) => [
  each,
  each,
]);

/** Compiles the gate's patterns, so that a server's first reply does not wait for that. */
export function warmGate(business: Business, nowMs: number): void {
  const record = newRecord({ id: '', businessId: business.id, channel: 'none', spoofed: false, startedAtMs: nowMs });
  for (const sentence of SENTENCES) reasonToHold(sentence, { business, record, nowMs });
}
