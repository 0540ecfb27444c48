/** One event of a trace, in words for an office manager. */
import type { ActionState } from '../../actions/action.js';
import type { IconName } from '../icons.js';
import type { Tone } from '../parts.js';
import type { EventOf, Link } from './steps.js';
import { capitalised, ENDINGS, money, RULE_WORDS, reasonInWords, spaced, whyHeld } from './wording.js';

export interface Description {
  text: string;
  note?: string;
  tone?: Tone;
  icon?: IconName;
  /** What only someone mending a fault needs. */
  mechanics?: unknown;
}

export const STATES: Record<ActionState, { badge: string; text: string; tone: Tone; icon?: IconName }> = {
  proposed: { badge: 'Proposed', text: 'Proposed', tone: 'plain' },
  authorized: { badge: 'Waiting for a yes', text: 'Allowed by your rules', tone: 'plain' },
  awaiting_approval: { badge: 'Waiting for staff', text: 'Sent to staff for approval', tone: 'info', icon: 'clock' },
  attempted: { badge: 'Under way', text: 'Attempted', tone: 'plain' },
  confirmed: { badge: 'Done', text: 'Receipt: it went through', tone: 'good', icon: 'check' },
  failed: { badge: 'Failed', text: 'It did not go through', tone: 'bad', icon: 'cross' },
  unknown: { badge: 'Outcome unknown', text: 'No receipt: it may or may not have gone through', tone: 'warn' },
  refused: { badge: 'Not done', text: 'Refused, so nothing was changed', tone: 'info' },
  withdrawn: { badge: 'Not done', text: 'Dropped, so nothing was changed', tone: 'plain' },
};

const VERDICTS: Record<string, string> = {
  continue: 'The supervisor had no objection',
  retry: 'The supervisor had the agent try again',
  ask: 'The supervisor had the agent check with the caller',
  stop: 'The supervisor stopped it',
};

const IGNORED = { noise: 'background noise', backchannel: 'only a murmur of agreement', echo: "the agent's own echo" };

function ofApproval({ step, by = 'Staff' }: EventOf<'approval'>): Description {
  const texts: Record<string, string> = {
    approved: `${by} approved it`,
    changed: `${by} changed the details and approved it`,
    revoked: `${by} took the approval back`,
    denied: `${by} denied it`,
    expired: 'Nobody approved it in time',
    withdrawn: 'The request was withdrawn',
    told_by_call: 'The caller heard the result on a call',
    told_by_text: 'The result was passed on for a text to the caller',
    told_by_task: 'Staff were asked to tell the caller the result',
  };
  return { text: texts[step] ?? capitalised(spaced(step)), icon: 'people' };
}

function ofReview({ review, verdict, reason }: EventOf<'review'>): Description {
  if (!review) return { text: 'The supervisor could not be reached', note: capitalised(reason) };
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const odds = `Matches the request ${percent(review.matches)}, risky ${percent(review.risky)}`;
  const note = verdict === 'continue' ? odds : `${capitalised(reason)}. ${odds}`;
  return { text: VERDICTS[verdict] ?? `The supervisor said: ${verdict}`, note, icon: 'shield' };
}

export function describe({ event, setback, words }: Link): Description {
  switch (event.type) {
    case 'started':
      return { text: event.channel === 'browser' ? 'Test call started' : 'Call started', icon: 'phone' };
    case 'resumed':
      return { text: 'The caller came back to the agent', note: capitalised(spaced(event.reason)), icon: 'phone' };
    case 'ignored':
      return { text: `Ignored as ${IGNORED[event.reason]}`, note: event.text && `“${event.text}”` };
    case 'decision':
      if (event.observation.ok) return { text: 'Allowed' };
      return { text: setback?.what ?? 'Not carried out', note: reasonInWords(event.observation.mend) };
    case 'consent':
      return { text: 'The caller agreed to these exact details', note: words && `“${words}”` };
    case 'action': {
      if (event.state === 'confirmed' && event.reason?.startsWith('settled by ')) {
        return { ...STATES.confirmed, text: 'Staff found that it went through', note: capitalised(event.reason) };
      }
      const { text = capitalised(spaced(event.state)), tone, icon } = STATES[event.state] ?? {};
      const notes = [event.reason && reasonInWords(event.reason), event.providerId && `Reference ${event.providerId}`];
      return { text, tone, icon, note: notes.filter(Boolean).join('. ') };
    }
    case 'begun':
      return { text: 'The caller may have heard a sentence begin', note: `“${event.text}”` };
    case 'held':
      return { text: 'Held back: the caller did not hear this', note: whyHeld(event.reason) };
    case 'review':
      return ofReview(event);
    case 'approval':
      return ofApproval(event);
    case 'texts_consent':
      return { text: event.agreed ? 'The caller agreed to get texts' : 'The caller did not agree to texts' };
    case 'handoff': {
      const text = `Handed off: ${(RULE_WORDS[event.rule] ?? event.rule).toLowerCase()}`;
      return { text, note: event.reason, tone: event.rule === 'emergency' ? 'bad' : 'info', icon: 'people' };
    }
    case 'telephony':
      return { text: event.detail, icon: 'phone' };
    case 'failure':
      return { text: setback?.what ?? 'Something failed', mechanics: event.detail };
    case 'ended': {
      const note = event.cost > 0 ? `Model cost ${money(event.cost)}` : undefined;
      return { text: ENDINGS[event.status] ?? 'Ended', note, icon: 'phone' };
    }
    default: {
      const { type, callId: _callId, atMs: _atMs, ...mechanics } = event;
      return { text: capitalised(spaced(type)), mechanics };
    }
  }
}
