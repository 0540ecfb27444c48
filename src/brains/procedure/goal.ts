/** What the caller wants, and for whom. */
import { lines } from '../../../prompts/en.js';
import { findDescribedService, findService } from '../../business/lookup.js';
import { lastBooked } from '../../call/search/resolve.js';
import { birthContext, readWishes } from '../../call/wish.js';
import { findBirthDate } from '../../language/birth-date.js';
import { readShift } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { type Intent, readIntent } from '../../language/intent.js';
import { onlyNamesRelative, readParty, readPerson, SELF, SOMEONE } from '../../language/party.js';
import { readRelative } from '../../language/relative.js';
import { withdraws } from '../../language/turn-taking.js';
import { splitMove } from '../../language/when.js';
import { normalise } from '../../language/words.js';
import { fieldAsked } from './intake.js';
import { type Heard, newPlan, noted, speak, type Work } from './plan.js';

/** After these questions, "never mind" turns down what was offered. */
const OFFERS = new Set(['message', 'leaveMessage', 'leaveRequest', 'wantToBook']);

/** Drops the goal and all that belongs to it. Who the caller is stays. */
export function dropGoal(work: Work): void {
  work.plan = newPlan(work.plan);
  work.turn.forget('offer', 'slot', 'service', 'provider');
}

export function setGoal(work: Work, goal: Intent, text: string): void {
  const { plan, turn } = work;
  if (plan.goal && goal !== 'message') turn.forget('offer', 'slot');
  Object.assign(plan, {
    goal,
    stated: text,
    offering: false,
    refused: undefined,
    message: undefined,
    addressee: undefined,
    partial: undefined,
  });
  // Only a new booking may be for somebody else without the caller saying so.
  if (goal !== 'book') plan.lastFor = undefined;
  // A message is from the caller, whoever the last appointment was for.
  if (goal === 'message' && plan.person) switchPerson(work, SELF);
  work.understood = true;
}

/** A detail of one person must not be left standing for the next. */
export function switchPerson(work: Work, person: string): void {
  work.turn.forget('name', 'birthDate');
  Object.assign(work.plan, {
    person: person === SELF ? undefined : person,
    lastFor: undefined,
    oneNameOnly: false,
    lookedUp: false,
  });
  work.understood = true;
}

function namesWhen({ turn: { business, nowMs } }: Work, text: string): boolean {
  return readWishes(text, { business, nowMs }).length > 0 || readRelative(text) !== undefined;
}

/** In the middle of a booking, "move it to three" and "cancel that" are about the booking itself. */
function changesGoal({ plan, turn }: Work, intent: Intent, { words, asked }: Heard): boolean {
  if (!plan.goal || (plan.goal === 'check' && intent !== 'book')) return true;
  if (intent === plan.goal) return false;
  if (intent === 'message') return cue.NAMES_MESSAGE.test(words) || (!fieldAsked(asked) && cue.CALL_BACK.test(words));
  if (plan.goal === 'message') return turn.record.handoffs.length === 0 && cue.INSTEAD.test(words);
  if (plan.goal === 'book') return cue.EXISTING.test(words) || !turn.record.offer;
  if (intent === 'book') return cue.NEW_BOOKING.test(words) && plan.goal !== 'move';
  return intent !== 'check';
}

function withdraw(work: Work, { text, words }: Heard, intent: Intent | undefined): void {
  const had = work.plan.goal;
  work.understood = true;
  // "Scratch that, Friday" takes back only the day.
  if (had && (namesWhen(work, text) || (had === 'book' && findService(work.turn.business, text).length > 0))) {
    if (had === 'cancel') setGoal(work, 'move', text);
    return;
  }
  work.plan.next = [];
  dropGoal(work);
  if (intent && intent !== had && intent !== 'cancel' && cue.INSTEAD.test(words)) setGoal(work, intent, text);
  else speak(work, had ? lines.leftAsItIs : lines.okay);
}

const hasAppointment = ({ turn: { record } }: Work): boolean =>
  Boolean(record.verified?.appointments.length || lastBooked(record));

/** What a turn such as "scrap it" or "don't cancel it, can I come Friday" asks for, when no request is in hand. */
function goalBehindWithdrawal(work: Work, heard: Heard, intent: Intent | undefined): Intent | undefined {
  const { text, words } = heard;
  const keeps = cue.KEEPS_APPOINTMENT.test(words);
  const wantsOtherTime = namesWhen(work, text) && cue.WANTS_OTHER_TIME.test(words);
  if (wantsOtherTime && (keeps || hasAppointment(work))) return 'move';
  if (intent && intent !== 'book') return intent;
  const undoes = lastBooked(work.turn.record) && cue.UNDOES_BOOKING.test(words) && !intent;
  if (!keeps && (undoes || cue.CALLS_OFF.test(words))) return 'cancel';
  return intent ?? impliedGoal(work, heard);
}

/** With nothing to take back, "Okay" would sound as if something had been undone. */
function withdrawNothing(work: Work, heard: Heard, intent: Intent | undefined): void {
  const goal = goalBehindWithdrawal(work, heard, intent);
  if (goal === 'cancel' || goal === 'move') changeJustMade(work, goal, heard.text);
  else if (goal) setGoal(work, goal, heard.text);
  else if (!work.replied) {
    work.turn.tellState();
    Object.assign(work, { understood: true, replied: true });
  }
}

function changeJustMade(work: Work, goal: Intent, text: string): void {
  setGoal(work, goal, text);
  work.plan.justMade = lastBooked(work.turn.record)?.start;
}

/** Straight after a booking, "actually, make it three" is about that booking. */
function rethinksBooking(work: Work, { text, words }: Heard, intent: Intent | undefined): boolean {
  if (work.plan.goal || !lastBooked(work.turn.record) || cue.AS_WELL.test(words) || readPerson(text)) return false;
  if (intent === 'move' || intent === 'cancel') return !cue.EXISTING.test(words) && !cue.MY_APPOINTMENT.test(words);
  return (
    intent !== 'message' && cue.SECOND_THOUGHT.test(words) && (namesWhen(work, text) || readShift(text) !== undefined)
  );
}

/** With no verb, a service, a problem or a day is a request to book. */
function impliedGoal(work: Work, { text, words, asked, consent }: Heard): Intent | undefined {
  const { business, record } = work.turn;
  const named = findService(business, text).length + findDescribedService(business, text).length > 0;
  if (cue.CANNOT_COME.test(words) && !named) return cue.WANTS_OTHER_TIME.test(words) ? 'move' : 'cancel';
  if (cue.WANTS_NEW_TIME.test(words)) return 'move';
  if (hasAppointment(work) && cue.SCRAPS.test(words) && !cue.KEEPS_APPOINTMENT.test(words)) return 'cancel';
  const { from, to } = splitMove(text);
  if (from && (to || !cue.ASKS_TO_HAVE.test(words))) return to ? 'move' : 'check';
  const onlyWhen = namesWhen(work, text) && !cue.THANKS.test(words);
  if (onlyWhen && !named && record.verified?.appointments.length && !cue.AS_WELL.test(words)) return 'move';
  const agrees = asked === 'wantToBook' && consent === 'yes';
  const saysNoMore = cue.PLEADS.test(words) || (record.actions.length === 0 && onlyNamesRelative(text));
  const forSomeone = readPerson(text) && !saysNoMore;
  return named || onlyWhen || agrees || forSomeone || cue.HAS_A_PROBLEM.test(words) ? 'book' : undefined;
}

/** Once the caller has heard their appointment, "can I come in Friday instead" is about it. */
function replacesHeld(work: Work, text: string): boolean {
  const { business, record } = work.turn;
  const justHeard = !work.plan.goal && record.actions.length === 0 && hasAppointment(work);
  if (!justHeard || !cue.IN_ITS_PLACE.test(normalise(text))) return false;
  return namesWhen(work, text) && findService(business, text).length === 0;
}

/** What has just been cancelled can't be moved, so "rebook it" is a new booking. */
function intentOf(work: Work, text: string): Intent | undefined {
  const { plan, turn } = work;
  const intent = readIntent(text);
  if ((intent ?? 'book') === 'book' && replacesHeld(work, text)) return 'move';
  const last = turn.record.actions.findLast(({ state }) => state === 'confirmed');
  const rebooks =
    intent === 'move' && !plan.goal && last?.tool === 'cancel_appointment' && !cue.EXISTING.test(normalise(text));
  return rebooks && !readPerson(text) ? 'book' : intent;
}

export function takeGoal(work: Work, heard: Heard): void {
  const { text, words, asked } = heard;
  const intent = intentOf(work, text);
  const { goal } = work.plan;
  const cancelsDraft = intent === 'cancel' && goal === 'book' && !changesGoal(work, intent, heard);
  const givesUp = (heard.objecting || asked === 'slot') && cue.GIVES_UP.test(words) && !namesWhen(work, text);
  const inHand = goal !== undefined || work.plan.next.length > 0 || OFFERS.has(asked);
  if (withdraws(text) && !inHand) {
    withdrawNothing(work, heard, intent);
  } else if (withdraws(text) || cancelsDraft || givesUp) {
    withdraw(work, heard, intent);
  } else if (rethinksBooking(work, heard, intent)) {
    changeJustMade(work, intent === 'cancel' ? 'cancel' : 'move', text);
  } else {
    const movesInstead = goal === 'cancel' && cue.WANTS_OTHER_TIME.test(words) && namesWhen(work, text);
    const wanted = movesInstead ? 'move' : (intent ?? (goal ? undefined : impliedGoal(work, heard)));
    if (wanted && changesGoal(work, wanted, heard)) setGoal(work, wanted, text);
  }
}

/** "For my two kids" is one booking now and one to follow. */
function takeParty(work: Work, text: string): boolean {
  const { plan } = work;
  const [first, ...rest] = plan.goal === 'book' && plan.next.length === 0 && !plan.inParty ? readParty(text) : [];
  if (!first) return false;
  if (first !== SELF || plan.person) switchPerson(work, first);
  plan.next = rest.map((person) => ({ goal: 'book', text: '', person }));
  plan.inParty = true;
  speak(work, lines.oneAtATime);
  work.understood = true;
  return true;
}

function isNamed(work: Work, words: string): boolean {
  const [first] = normalise(noted(work, 'name') ?? '').split(' ');
  return Boolean(first) && words.split(' ').includes(first ?? '') && !cue.introduces(words, first ?? '');
}

/** Whether "for my son" only says who the noted name belongs to. */
function explainsName(work: Work, { text, words, asked, objecting }: Heard, person: string): boolean {
  const { plan, turn } = work;
  const field = fieldAsked(asked);
  if (isNamed(work, words) || (person === SELF && !plan.person)) return true;
  if (person === SELF || objecting) return person === plan.person;
  if (field === 'birthDate')
    return Boolean(plan.person ?? findBirthDate(text, birthContext(turn.business, turn.nowMs)));
  if (field && field !== 'name') return true;
  return person === plan.person || (plan.person !== undefined && (person === SOMEONE || plan.stated !== text));
}

export function takePerson(work: Work, heard: Heard): void {
  const { text, words, asked, consent } = heard;
  const { plan } = work;
  if (plan.goal === 'message' || takeParty(work, text)) return;
  const ownVisit = plan.goal !== 'book' && plan.stated === text && cue.MY_APPOINTMENT.test(words);
  const person = readPerson(text) ?? (ownVisit ? SELF : undefined);
  const answer = asked === 'samePerson' ? consent : undefined;
  if (answer === 'no' || (person && !explainsName(work, heard, person))) {
    switchPerson(work, person ?? SOMEONE);
  } else if (answer === 'yes' || (person && person !== SOMEONE)) {
    plan.lastFor = undefined;
    if (person && person !== SELF) plan.person = person;
    work.understood ||= answer === 'yes' || asked === 'samePerson';
  }
}
