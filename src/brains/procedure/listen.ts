/** Takes from one turn all that it holds: a goal, details, a choice, a correction, a question. */
import { lines } from '../../../prompts/en.js';
import { findService } from '../../business/lookup.js';
import { answerFor } from '../../call/answers.js';
import { readWishes } from '../../call/wish.js';
import { readConsent } from '../../language/consent.js';
import { asksForStatus, asksSomething, type Intent, isForSomeoneElse, readIntent } from '../../language/intent.js';
import { saysGoodbye, withdraws } from '../../language/turn-taking.js';
import { normalise, phrases } from '../../language/words.js';
import { fieldAsked, type Heard, noteUnanswered, takeDetails } from './details.js';
import { takeService, takeWhen } from './diary.js';
import { messageIn, takeRecipient, withoutLead } from './message.js';
import { newPlan, noted, speak, use, type Work } from './plan.js';

const EXISTING = phrases(
  'existing|already (?:have|booked|made)|(?:old|other|current|previous) (?:appointment|booking)',
);
const SECOND_THOUGHT = phrases('actually|instead|make (?:it|that)|change (?:it|that)|i meant|wait');
const ANOTHER = phrases('also|another|second|too|as well|one more|next');
const ADDS = phrases('add|also|and (?:tell|say)');
const NOTHING_WRONG = phrases(
  'nothing|(?:it|that|everything) is (?:all )?(?:fine|right|correct|good)|go ahead|my mistake',
);

/** Drops the goal and all that belongs to it. Who the caller is stays. */
export function dropGoal(work: Work): void {
  work.plan = { ...newPlan(work.plan.ended), oneNameOnly: work.plan.oneNameOnly, lastFor: work.plan.lastFor };
  work.turn.forget('offer', 'slot', 'service', 'provider');
}

export function setGoal(work: Work, goal: Intent, text: string): void {
  const { plan, turn } = work;
  if (plan.goal && goal !== 'message') turn.forget('offer', 'slot');
  Object.assign(plan, { goal, stated: text, offering: false, objected: false, message: undefined, partial: undefined });
  // Only a new booking may be for somebody else without the caller saying so.
  if (goal !== 'book') plan.lastFor = undefined;
  work.understood = true;
}

/** In the middle of a booking, "move it to three" and "cancel that" are about the booking itself. */
function changesGoal({ plan, turn }: Work, intent: Intent, { text, asked }: Heard): boolean {
  const words = normalise(text);
  if (!plan.goal || plan.goal === 'check') return true;
  if (intent === plan.goal) return false;
  if (intent === 'message') return /\bmessage\b/.test(words) || (!fieldAsked(asked) && /\bback\b/.test(words));
  if (plan.goal === 'message') return !turn.record.handoffs.length && /\b(?:instead|actually|rather)\b/.test(words);
  if (plan.goal === 'book') return EXISTING.test(words) || !turn.record.offer;
  return intent !== 'check' && (intent !== 'book' || /\bnew (?:appointment|booking|one)\b/.test(words));
}

function takeGoal(work: Work, heard: Heard): void {
  const { text, asked } = heard;
  const { business, nowMs, record } = work.turn;
  const words = normalise(text);
  const intent = readIntent(text);
  const justBooked =
    !work.plan.goal && record.actions.findLast(({ state }) => state === 'confirmed')?.args.end !== undefined;
  const hasWhen = (): boolean => readWishes(text, { business, nowMs }).length > 0;
  if (withdraws(text) || (intent === 'cancel' && work.plan.goal === 'book' && !changesGoal(work, intent, heard))) {
    const had = work.plan.goal;
    const goesOn = had && hasWhen();
    if (!goesOn) dropGoal(work);
    if (justBooked && /\b(?:book|cancel|mind)\b/.test(words) && !/never mind/.test(words))
      setGoal(work, 'cancel', text);
    else if (intent && intent !== had && intent !== 'cancel' && !goesOn && /\binstead|just\b/.test(words))
      setGoal(work, intent, text);
    else if (!goesOn) speak(work, had ? lines.leftAsItIs : lines.okay);
    work.understood = true;
  } else if (
    justBooked &&
    SECOND_THOUGHT.test(words) &&
    !ANOTHER.test(words.replace(/next \w+day|next week/, '')) &&
    intent !== 'cancel' &&
    intent !== 'message' &&
    hasWhen()
  ) {
    setGoal(work, 'move', text);
  } else if (intent && changesGoal(work, intent, heard)) {
    setGoal(work, intent, text);
  } else if (!work.plan.goal) {
    const named = findService(business, text).length > 0 || hasWhen() || isForSomeoneElse(text);
    if (named || (asked === 'wantToBook' && readConsent(text) === 'yes')) setGoal(work, 'book', text);
  }
}

/** Who a booking is for. A detail of one person must not be left standing for the next. */
function takePerson(work: Work, { text, asked }: Heard): void {
  const { plan, turn } = work;
  const consent = asked === 'samePerson' ? readConsent(text) : undefined;
  const other =
    plan.goal !== 'message' &&
    isForSomeoneElse(text) &&
    !text.toLowerCase().includes(plan.lastFor?.split(' ')[0]?.toLowerCase() ?? '\0');
  if (consent === 'yes' && !other) {
    plan.lastFor = undefined;
    work.understood = true;
  } else if (consent === 'no' || (other && !plan.forOther)) {
    if (!fieldAsked(asked) || fieldAsked(asked) === 'name') turn.forget('name', 'birthDate');
    Object.assign(plan, { forOther: true, lastFor: undefined, oneNameOnly: false });
    work.understood = true;
  }
}

/** The caller was asked for their message, or whether to leave one. False when their words are something else. */
async function takeDictation(work: Work, heard: Heard): Promise<boolean> {
  const { text, asked } = heard;
  const { plan, turn } = work;
  const consent = readConsent(text);
  const body = asked === 'message' ? withoutLead(text) : messageIn(work, text);
  const intent = readIntent(text);
  const opensWithNo = /^(?:no|nope|nah)\b/.test(normalise(text));
  const refuses = withdraws(text) || saysGoodbye(text) || (plan.offering && consent === 'no' && (opensWithNo || !body));
  const stuck = turn.record.handoffs.some(({ rule }) => ['repeated', 'format', 'limit', 'failure'].includes(rule));
  const wouldRather =
    asked === 'leaveMessage' && intent === 'book' && !stuck && !/^(?:yes|yeah|sure)\b/.test(normalise(text));
  if ((refuses && (asked !== 'message' || normalise(text).split(' ').length <= 6)) || wouldRather) {
    dropGoal(work);
    work.understood = true;
    return false;
  }
  if (asked === 'leaveRequest' && consent !== 'yes') return false;
  if (asked === 'leaveMessage' && !body && consent !== 'yes' && intent !== 'message') return false;
  plan.offering = false;
  const bareCallback = intent === 'message' && /\b(?:call|ring|back|callback)\b/.test(normalise(text));
  if (asked !== 'leaveRequest') plan.message = body ?? (bareCallback ? withoutLead(text) : undefined);
  takeRecipient(work, text);
  await takeDetails(work, { text, asked: '', objecting: false });
  work.understood = true;
  return true;
}

function takeMessageChange(work: Work, { text, asked }: Heard): void {
  const { plan } = work;
  const words = normalise(text);
  const body = messageIn(
    work,
    text.replace(/\b(?:wrong|change|not|different|incorrect|nope|wait|that's|it's|isn't)\b/gi, ''),
  );
  if (body && words.split(' ').length > 3) {
    const said = withoutLead(text.replace(/^\W*(?:(?:no|nope|wait|actually|yes|but)\b\W*)+/i, ''));
    plan.message = ADDS.test(words) && plan.message ? `${plan.message} ${said}` : said;
  } else if (
    /\bmessage\b/.test(words) &&
    (asked === 'whatToChange' || /\b(?:wrong|change|not|different)\b/.test(words))
  ) {
    plan.message = undefined;
  } else {
    return;
  }
  work.understood = true;
}

/** Answers what can be answered, and returns the turn without the question, whose words are not the caller's wishes. */
export async function takeQuestion(work: Work, text: string): Promise<string> {
  const { turn } = work;
  if (asksForStatus(text) && (turn.record.actions.length > 0 || work.plan.goal)) {
    turn.tellState();
    Object.assign(work, { understood: true, replied: true });
    return '';
  }
  const parts = text.split(
    /(?<=[?!]|(?<!\b(?:dr|mr|mrs|ms|st|[a-z]))\.)\s+|,? (?=(?:and|but|also|oh) (?:what|where|how|do|is|are|can|when|i)\b)/i,
  );
  const ids = parts.map((part) => answerFor(turn, part));
  const found = ids.some(Boolean) ? ids : [answerFor(turn, text)];
  for (const id of new Set(found.filter(Boolean))) {
    const given = await use(work, 'answer', { id }, 'The caller asked');
    if (given.ok) Object.assign(work, { understood: true, replied: true });
  }
  if (!found.some(Boolean)) return text;
  const rest =
    found === ids ? parts.filter((part, index) => !ids[index] || readIntent(part)) : readIntent(text) ? [text] : [];
  return rest.join(' ');
}

export async function listen(work: Work, whole: Heard): Promise<void> {
  const dictating = ['message', 'leaveMessage', 'leaveRequest'].includes(whole.asked) && work.plan.goal === 'message';
  const asksFirst = whole.asked !== 'message' && asksSomething(whole.text) && answerFor(work.turn, whole.text);
  if (dictating && !asksFirst && (await takeDictation(work, whole))) return;
  const leavesWord = !work.plan.goal && readIntent(whole.text) === 'message';
  const heard = { ...whole, text: leavesWord ? whole.text : await takeQuestion(work, whole.text) };
  if (!heard.text || work.turn.signal.aborted) return;

  const hadGoal = work.plan.goal;
  takeGoal(work, heard);
  if (!work.plan.goal && hadGoal) return;
  takePerson(work, heard);
  const taken = await takeDetails(work, heard);
  const { plan } = work;
  if (plan.goal === 'message') {
    takeRecipient(work, heard.text);
    if (hadGoal !== 'message') plan.message = messageIn(work, heard.text);
    else if (heard.objecting && taken.length === 0) takeMessageChange(work, heard);
  } else if (plan.goal) {
    // A name, a birth date or an address holds words that look like providers, days and times.
    const field = fieldAsked(heard.asked);
    const onlyDetails =
      taken.length > 0 &&
      (field || heard.objecting) &&
      !/\b(?:make it|instead|appointment|rather|\w+day(?<!birthday)|tomorrow|[ap]m)\b/.test(normalise(heard.text));
    const mumbled =
      field &&
      taken.length === 0 &&
      /^(?:name|birthDate|phone|email|address)$/.test(field) &&
      !/[a-z]{4}/i.test(heard.text);
    if (!onlyDetails && !mumbled) {
      await takeService(work, heard);
      await takeWhen(work, heard);
    }
  }
  if (!taken.includes(fieldAsked(heard.asked) ?? 'name')) noteUnanswered(work, heard);
  if (
    heard.asked === 'whatToChange' &&
    (NOTHING_WRONG.test(normalise(heard.text)) || readConsent(heard.text) === 'yes')
  ) {
    work.understood = true;
  }
  if (plan.lastFor && noted(work, 'name') !== plan.lastFor) plan.lastFor = undefined;
}
