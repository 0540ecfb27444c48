import { missedKey, type Task } from '../actions/task.js';
import { PHRASES } from '../channels/twilio/phrases.js';
import { hangUp, record, saying, type Twiml } from '../channels/twilio/twiml.js';
import { callerNumber } from '../language/digits.js';
import { callerHasGone, note, recordOf, type Step, urlOf, type Webhook } from './webhook.js';

const ALERT_ONCE_MS = 24 * 3_600_000;

export function toVoicemail(hook: Webhook, twiml: Twiml): Twiml {
  note(hook, 'Offering voicemail.');
  return record(twiml, { actionUrl: urlOf(hook, 'recorded'), readyUrl: urlOf(hook, 'recording') });
}

const hasMessage = ({ fields }: Webhook): boolean => Boolean(fields.RecordingUrl) && fields.RecordingDuration !== '0';

/** The caller has stopped speaking, hung up, or said nothing. */
export const recorded: Step = {
  async answer(hook) {
    if (hasMessage(hook)) await recordOf(hook).finally(() => keepMessage(hook));
    else {
      await recordOf(hook);
      note(hook, 'No message was left.');
      await hook.desk.finish(hook.callId, callerHasGone(hook) ? 'hung_up' : 'silent');
    }
    return recorded.rescue(hook);
  },
  rescue: (hook) => hangUp(saying(hasMessage(hook) ? PHRASES.recorded : PHRASES.nothingRecorded)),
};

/** Twilio has stored the recording. */
export async function recordingReady(hook: Webhook): Promise<void> {
  const { RecordingStatus = 'completed' } = hook.fields;
  if (RecordingStatus === 'completed' && hasMessage(hook)) await keepMessage(hook);
}

/** Both of Twilio's reports lead here, in either order, and either can repeat or go missing. */
async function keepMessage(hook: Webhook): Promise<void> {
  const { board, desk, callId, fields } = hook;
  const { inbox, calls } = desk.store;
  const key = `voicemail:${callId}:${fields.RecordingSid ?? ''}`;
  // With no database the task is still raised, to be kept until it is back.
  const unread = (): undefined => undefined;
  const [known, call] = await Promise.all([inbox.get(key).catch(unread), calls.load(callId).catch(unread)]);
  if (known?.status === 'done') return;
  const summary = `A caller left a voicemail${fields.RecordingDuration ? ` of ${fields.RecordingDuration} seconds` : ''}.`;
  // A call that arrived during an outage has no record, and the recording's callback does not say who called.
  const callback = callerNumber(fields.From);
  const gathered = call ? desk.gathered(call) : { ...known?.details, ...(callback && { callback }) };
  const details = { ...gathered, recording: fields.RecordingUrl ?? '' };
  try {
    await announce(hook, await inbox.raise({ key, kind: 'voicemail', callId, summary, details }));
  } catch (error) {
    desk.store.afterStoring(key, (task) =>
      announce(hook, task).catch((err) => board.log.error({ err, callId }, 'Staff were not alerted to a voicemail')),
    );
    throw error;
  }
}

async function announce(hook: Webhook, task: Task): Promise<void> {
  const { desk, callId } = hook;
  if (await desk.store.spend(task.key, desk.clock.nowMs() + ALERT_ONCE_MS)) {
    note(hook, task.summary);
    desk.backOffice.alert(task);
  }
  if (task.details.callback) await desk.store.inbox.close(missedKey(callId));
  const call = await desk.store.calls.load(callId);
  if (call && call.status !== 'voicemail') await desk.finish(callId, 'voicemail');
}
