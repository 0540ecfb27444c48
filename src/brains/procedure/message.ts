/** Taking a message: the caller's own words, a name if they give one, and a number to call back. */
import { lines, questions } from '../../../prompts/en.js';
import type { Question } from '../../call/record.js';
import { normalise, wordSet } from '../../language/words.js';
import { questionFor } from './details.js';
import { noted, speak, use, type Work } from './plan.js';

const MAX_MESSAGE_CHARS = 1000;

/** The words of asking to leave a message, which are not yet a message. */
const FRAMING = wordSet(`
  hi hello hey there good morning afternoon evening yes yeah yep sure okay no please thanks thank you so well just actually
  i we me my us it that this is am are was would like want need to can could will may do does have has let if possible
  leave take send pass give relay get along on a an the quick short message note voicemail for with and of name
  someone anyone them him her staff office team front desk doctor dentist stylist plumber manager owner receptionist
  call back callback ring phone tell know ask be great fine good right all go ahead instead then wondering hoping calling
`);
const LEAD =
  /^.{0,80}?\b(?:message|note)\b(?: for [^,:.]{1,30}?)?(?: (?:is|saying|that says|to say|should say|should be)(?: that)?|[:.,])\s+/i;

/** The message in a turn, if it holds more than the asking. */
export function messageIn(work: Work, text: string): string | undefined {
  const { staff, providers } = work.turn.business;
  const names = normalise([...staff, ...providers].map(({ name }) => name).join(' ')).split(' ');
  const known = new Set([...names, ...normalise(noted(work, 'name') ?? '').split(' ')]);
  const content = normalise(text)
    .split(' ')
    .filter((word) => word && !FRAMING.has(word) && !known.has(word) && !/^\d+$/.test(word));
  return content.length > 0 ? withoutLead(text) : undefined;
}

export function withoutLead(text: string): string {
  const body = /\bfor\b/i.test(LEAD.exec(text)?.[0] ?? '') ? text : text.replace(LEAD, '');
  return body.replace(/^(?:yes|yeah|sure|okay|ok|um|uh)\b[\s,.]*(?:please\b[,.]\s*)?/i, '') || text;
}

export function takeRecipient({ plan, turn }: Work, text: string): void {
  const words = ` ${normalise(text)} `;
  plan.to = turn.business.staff.find(({ name }) => words.includes(` ${normalise(name)} `))?.name ?? plan.to;
}

export function offerMessage({ plan, turn }: Work): Question {
  Object.assign(plan, { goal: 'message', offering: true, message: undefined, objected: false, partial: undefined });
  return turn.record.handoffs.at(-1)?.rule === 'emergency' ? questions.addMessage : questions.leaveMessage;
}

/** Offers to pass on what the caller has already said. Null is the booking that they wanted. */
export function offerRequest(work: Work, message: string | null | undefined): Question {
  const question = offerMessage(work);
  if (message === undefined) return question;
  const { stated } = work.plan;
  work.plan.message =
    message && stated && message !== stated && !message.includes(stated) ? `${stated} ${message}` : message;
  return questions.leaveRequest;
}

export async function message(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  if (plan.offering) return plan.message === undefined ? offerMessage(work) : questions.leaveRequest;
  if (plan.message === undefined) return questions.message;
  if ((plan.message?.length ?? 0) > MAX_MESSAGE_CHARS) {
    speak(work, lines.messageTooLong);
    plan.message = undefined;
    return questions.message;
  }
  // An emergency needs a number and nothing else. A first name will do for the rest, and so will none.
  const urgent = turn.record.handoffs.some(({ rule }) => rule === 'emergency');
  plan.oneNameOnly = true;
  plan.forOther = false;
  const skipName = urgent || (!plan.respell && (plan.misses.name ?? 0) > 0);
  const skipPhone = urgent && turn.record.from !== undefined && plan.misses.phone === undefined;
  const asking =
    (skipName ? undefined : questionFor(work, 'name')) ?? (skipPhone ? undefined : questionFor(work, 'phone'));
  if (asking) return asking;
  if (plan.objected) return questions.whatToChange;
  const result = await use(work, 'send_message', { to: plan.to, text: plan.message }, "The caller's own words");
  if (result.ok || turn.signal.aborted) return undefined;
  if (result.field === 'callback') {
    speak(work, lines.needsNumber);
    plan.without = plan.without.filter((field) => field !== 'phone');
    return questions.phoneByKeypad;
  }
  if (result.code === 'duplicate') {
    turn.tellState();
    plan.goal = undefined;
    return questions.anythingElse;
  }
  plan.message = undefined;
  return questions.message;
}
