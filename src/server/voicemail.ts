import { PHRASES } from '../channels/twilio/phrases.js';
import { hangUp, record, saying, type Twiml } from '../channels/twilio/twiml.js';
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
    await recordOf(hook);
    if (hasMessage(hook)) await keepMessage(hook);
    else {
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
  const { desk, callId, fields } = hook;
  const key = `voicemail:${callId}:${fields.RecordingSid ?? ''}`;
  if ((await desk.store.inbox.get(key))?.status === 'done') return;
  // A call that arrived during an outage has no record, and the recording's callback does not say who called.
  const call = await desk.store.calls.load(callId);
  const summary = `A caller left a voicemail${fields.RecordingDuration ? ` of ${fields.RecordingDuration} seconds` : ''}.`;
  const details = { ...(call && desk.gathered(call)), recording: fields.RecordingUrl ?? '' };
  const task = await desk.store.inbox.raise({ key, kind: 'voicemail', callId, summary, details });
  if (await desk.store.spend(key, desk.clock.nowMs() + ALERT_ONCE_MS)) {
    note(hook, summary);
    desk.backOffice.alert(task);
  }
  if (call && call.status !== 'voicemail') await desk.finish(callId, 'voicemail');
}
