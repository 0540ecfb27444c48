import { within } from '../actions/clock.js';
import type { CallStatus } from '../call/record.js';
import { hangUp, saying } from '../channels/twilio/twiml.js';
import { fallBack, withoutStore } from './fallback.js';
import { isEmergency } from './stored-call.js';
import { ringStaff } from './transfer.js';
import { callerHasGone, note, recordOf, type Step } from './webhook.js';

/** The caller hears nothing meanwhile, and a write under way can hold the last save for much longer. */
const SAVE_WAIT_MS = 1500;

/** From inside the socket, a lost connection looks like a hang-up. After a crash, nothing was stored at all. */
const CUT_OFF = new Set<CallStatus>(['open', 'hung_up', 'interrupted']);

/** The socket has closed. The stored record says why, and Twilio says whether the caller is still there. */
export const left: Step = {
  async answer(hook) {
    const { board, desk, callId } = hook;
    const released = board.live.release(callId);
    if (callerHasGone(hook)) {
      await released;
      await desk.finish(callId, 'hung_up');
      return hangUp();
    }
    await within(board.clock, SAVE_WAIT_MS, released);
    const record = await recordOf(hook);
    if (CUT_OFF.has(record.status)) {
      note(hook, 'The socket closed with the caller still on the line.');
      return fallBack(hook, record);
    }
    if (record.status !== 'with_twilio') return hangUp();
    if (record.departure !== 'transfer' || board.phase === 'stopping') return fallBack(hook, record);
    return ringStaff(hook, saying(), { ladder: isEmergency(record) ? 'emergency' : 'routine', after: 'agent' });
  },
  rescue: (hook) => (callerHasGone(hook) ? hangUp() : withoutStore(hook, { mayBeUrgent: true })),
};
