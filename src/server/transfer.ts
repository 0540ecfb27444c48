import type { StaffMember } from '../business/business.js';
import { PHRASES } from '../channels/twilio/phrases.js';
import { dial, hangUp, saying, screen, type Twiml } from '../channels/twilio/twiml.js';
import { staffLadder } from './ladder.js';
import { NOT_TAKEN, ringing } from './loop.js';
import { keepOnLine } from './stored-call.js';
import { toAgent } from './to-agent.js';
import { toVoicemail } from './voicemail.js';
import { callerHasGone, note, type Progress, recordOf, type Step, urlOf, type Webhook } from './webhook.js';

const E164 = /^\+\d{7,15}$/;

function memberAt({ desk, progress }: Webhook, rung = progress.rung): StaffMember | undefined {
  return staffLadder(desk.business, progress.ladder)[rung];
}

const nameOf = (hook: Webhook): string => memberAt(hook)?.name ?? 'staff';

/** Rings the first number on a ladder. */
export function ringStaff(hook: Webhook, twiml: Twiml, plan: Pick<Progress, 'ladder' | 'after'>): Twiml {
  const planned = { ...hook, progress: { ...hook.progress, ...plan } };
  return ring(planned, twiml, 0) ?? toVoicemail(hook, twiml);
}

function ring(hook: Webhook, twiml: Twiml, rung: number): Twiml | undefined {
  const member = memberAt(hook, rung);
  if (!member) return undefined;
  const { desk, callId, fields } = hook;
  note(hook, ringing(member));
  return dial(twiml, {
    phone: member.phone,
    // The caller's own number may be withheld or forged, and ours gives a forwarding loop away.
    callerId: E164.test(fields.To ?? '') ? fields.To : undefined,
    ringSeconds: desk.business.handoff.ringSeconds,
    screenUrl: urlOf(hook, 'screen', { rung, call: callId }),
    actionUrl: urlOf(hook, 'dialed', { rung }),
  });
}

const ringNext = (hook: Webhook): Twiml | undefined => ring(hook, saying(PHRASES.stillTrying), hook.progress.rung + 1);

/** Something has picked up: a person, a voicemail greeting or a phone menu. */
export const pickedUp: Step = {
  async answer(hook) {
    const record = await hook.desk.store.calls.load(hook.callId);
    if (!record) return pickedUp.rescue(hook);
    note(hook, `The phone of ${nameOf(hook)} was picked up, and is hearing the brief.`);
    return screen(hook.desk.brief(record), urlOf(hook, 'accept'));
  },
  rescue: (hook) => screen(PHRASES.unbriefed(hook.desk.business.name), urlOf(hook, 'accept')),
};

/** A key was pressed. An empty document ends the screening, which joins the two calls. */
export const keyPressed: Step = {
  async answer(hook) {
    if (hook.fields.Digits === '1') {
      note(hook, `${nameOf(hook)} pressed 1 and took the call.`);
      await hook.desk.finish(hook.callId, 'transferred', nameOf(hook));
    }
    return keyPressed.rescue(hook);
  },
  rescue: ({ fields }) => (fields.Digits === '1' ? saying() : hangUp()),
};

/** The leg to staff has ended. Twilio calls a voicemail greeting `completed` too, so only the record is believed. */
export const dialed: Step = {
  async answer(hook) {
    const { board, desk, callId, fields, progress } = hook;
    const record = await recordOf(hook);
    if (record.status === 'transferred') {
      if (fields.DialBridged !== 'false') return hangUp();
      const summary = `${nameOf(hook)} accepted a call, but it ended before the caller was put through.`;
      note(hook, summary);
      const details = desk.gathered(record);
      await desk.store.inbox.raise({ key: `unbridged:${callId}`, kind: 'callback', callId, summary, details });
      return callerHasGone(hook) ? hangUp() : toVoicemail(hook, saying(PHRASES.nobody));
    }
    if (callerHasGone(hook)) {
      note(hook, `${NOT_TAKEN}: the caller hung up while ${nameOf(hook)} was being rung.`);
      await desk.finish(callId, 'hung_up');
      return hangUp();
    }
    const outcome = fields.DialCallStatus === 'completed' ? 'picked up, but 1 was not pressed' : fields.DialCallStatus;
    note(hook, `${NOT_TAKEN} by ${nameOf(hook)}: ${outcome}.`);
    // Saved at each rung, so that a long ladder is not mistaken for a call that a crash left behind.
    await keepOnLine(desk, record);
    const next = ringNext(hook);
    if (next) return next;
    if (progress.after === 'voicemail' || board.phase !== 'serving') return toVoicemail(hook, saying(PHRASES.nobody));
    note(hook, 'Nobody accepted, so the caller goes back to the agent.');
    return toAgent(hook, saying(), { resume: 'no_answer' });
  },
  rescue(hook) {
    if (callerHasGone(hook) || hook.fields.DialBridged === 'true') return hangUp();
    return ringNext(hook) ?? toVoicemail(hook, saying(PHRASES.nobody));
  },
};
