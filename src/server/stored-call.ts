import type { CallRecord } from '../call/record.js';
import { abandonedKey } from '../call/writes.js';
import type { Desk } from '../desk/types.js';

export const isEmergency = (record: CallRecord): boolean => record.handoffs.some(({ rule }) => rule === 'emergency');

/** Notes that Twilio holds a caller whom the agent can't serve, even if a lost socket was stored as a hang-up. */
export async function keepOnLine(desk: Desk, record: CallRecord): Promise<void> {
  if (record.endedAtMs !== undefined) await desk.store.inbox.close(abandonedKey(record));
  record.status = 'with_twilio';
  record.departure = 'fallback';
  record.endedAtMs = undefined;
  await desk.store.calls.save(record);
}
