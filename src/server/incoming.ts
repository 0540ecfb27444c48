import { missedKey } from '../actions/task.js';
import { PHRASES } from '../channels/twilio/phrases.js';
import { hangUp, reject, saying } from '../channels/twilio/twiml.js';
import { callerNumber } from '../language/digits.js';
import { withoutAgent, withoutStore } from './fallback.js';
import { isLoop, isOwnCallerId } from './loop.js';
import { keepOnLine } from './stored-call.js';
import { toAgent } from './to-agent.js';
import { toVoicemail } from './voicemail.js';
import { admit, callerHasGone, note, type Step, type Webhook } from './webhook.js';

/** The number's voice webhook. */
export const incoming: Step = {
  async answer(hook) {
    if (await isLoop(hook)) return reject();
    const { controls } = hook.desk.store;
    const from = callerNumber(hook.fields.From);
    if (from && (await controls.isBlocked(from))) return reject();
    const { record, refusal } = await admit(hook);
    if (record.endedAtMs !== undefined) return hangUp();
    const greeting = PHRASES.greeting(hook.desk.business.name);
    if (refusal) {
      note(hook, `The agent did not take the call: ${refusal}`);
      await keepOnLine(hook.desk, record);
      return toVoicemail(hook, saying(greeting, PHRASES.emergency));
    }
    const { pausedBy } = await controls.switches();
    if (pausedBy) {
      return withoutAgent(hook, record, {
        rule: 'limit',
        reason: `${pausedBy} had paused the agent.`,
        opening: [greeting],
      });
    }
    const { phase, capacity } = hook.board;
    if (phase !== 'serving') {
      return withoutAgent(hook, record, {
        reason: 'The agent could not take the call, because the server was stopping.',
        opening: [greeting],
      });
    }
    if (capacity.hasRoomFor(hook.callId)) return toAgent(hook, saying());
    hook.board.log.warn(
      { callId: hook.callId },
      'The server is at DESKLINE_MAX_CALLS, so a call went to staff or voicemail',
    );
    return withoutAgent(hook, record, {
      rule: 'limit',
      reason: 'The agent could not take the call, because it had as many calls as it may take at once.',
      opening: [greeting],
    });
  },
  rescue(hook) {
    if (isOwnCallerId(hook)) return reject();
    keepNumber(hook);
    return withoutStore(hook, { opening: [PHRASES.greeting(hook.desk.business.name)] });
  },
};

/** The call may never get a record, and the caller may leave no message. A task waits in memory for the database. */
function keepNumber({ desk, callId, fields }: Webhook): void {
  const callback = callerNumber(fields.From);
  if (!callback) return;
  const summary =
    'The agent could not take the call, because the database was not answering. Check that they were helped.';
  const details = { callback };
  desk.store.inbox.raise({ key: missedKey(callId), kind: 'callback', callId, summary, details }).catch(() => {});
}

/** The number's status callback: the only word of a caller who hangs up while Twilio itself is speaking. */
export async function callStatus(hook: Webhook): Promise<void> {
  const { board, desk, callId } = hook;
  if (!callerHasGone(hook)) return;
  board.capacity.settle(callId);
  await board.live.release(callId);
  if (await desk.store.calls.load(callId)) await desk.finish(callId, 'hung_up');
}
