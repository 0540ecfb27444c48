/** The next step toward a message: the caller's own words, a name if they give one, and a number to call back. */
import { lines, questions } from '../../../prompts/en.js';
import type { Observation } from '../../call/observation.js';
import { quote } from '../../call/quote.js';
import type { Question } from '../../call/record.js';
import { joinMessage } from '../../language/message.js';
import { firstQuestion } from './intake.js';
import { breakNews, isRefused, speak, use, type Work } from './plan.js';

const MAX_MESSAGE_CHARS = 1000;

export function offerMessage({ plan, turn }: Work): Question {
  Object.assign(plan, { goal: 'message', offering: true, message: undefined, refused: undefined, partial: undefined });
  return turn.record.handoffs.at(-1)?.rule === 'emergency' ? questions.addMessage : questions.leaveMessage;
}

/** Offers to pass on what the caller has already said. Null is the booking that they wanted. */
export function offerRequest(work: Work, message: string | null | undefined): Question {
  const question = offerMessage(work);
  if (message === undefined || message === '') return question;
  const { stated } = work.plan;
  work.plan.message = message && stated && !message.includes(stated) ? `${stated} ${message}` : message;
  return questions.leaveRequest;
}

/** An emergency needs a number and nothing else. A first name will do for the rest, and so will none. */
function askSender(work: Work): Question | undefined {
  const { plan, turn } = work;
  const urgent = turn.record.handoffs.some(({ rule }) => rule === 'emergency');
  Object.assign(plan, { oneNameOnly: true, person: undefined });
  const wantsName = !urgent && (plan.respell || !plan.misses.name);
  const wantsPhone = !urgent || !turn.record.from || plan.misses.phone !== undefined;
  return firstQuestion(work, [...(wantsName ? ['name' as const] : []), ...(wantsPhone ? ['phone' as const] : [])]);
}

function afterRefusal(work: Work, refusal: Observation & { ok: false }): Question {
  const { plan, turn } = work;
  if (refusal.field === 'callback') {
    speak(work, lines.needsNumber);
    plan.without = plan.without.filter((field) => field !== 'phone');
    return questions.phoneByKeypad;
  }
  if (refusal.code === 'duplicate') {
    turn.tellState();
    plan.goal = undefined;
    return questions.anythingElse;
  }
  plan.message = undefined;
  return questions.message;
}

/** Who the message is for goes in front of it, so long as the runtime will quote the whole. */
function fullText({ plan: { addressee, message }, turn }: Work): string | null | undefined {
  const whole = addressee && message ? joinMessage(addressee, message) : undefined;
  return whole && whole.length <= MAX_MESSAGE_CHARS && quote(whole, 'text', turn.record) === whole.trim()
    ? whole
    : message;
}

export async function leaveMessage(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  if (plan.offering) return plan.message === undefined ? offerMessage(work) : questions.leaveRequest;
  if ((plan.message?.length ?? 0) > MAX_MESSAGE_CHARS) {
    breakNews(work, 'messageTooLong');
    plan.message = undefined;
  }
  if (plan.message === undefined) return questions.message;
  const asking = askSender(work);
  // More of the message is progress, so it must not bring one question up a third time.
  if (asking) return (plan.continued ?? 0) > 1 ? { ...asking, key: `${asking.key}:${plan.continued}` } : asking;
  if (isRefused(work)) return questions.whatToChange;
  const result = await use(work, 'send_message', { to: plan.to, text: fullText(work) }, "The caller's own words");
  return result.ok || turn.signal.aborted ? undefined : afterRefusal(work, result);
}
