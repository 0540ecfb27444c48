/** Takes from one turn all that it holds: a goal, details, a choice, a correction, a question. */
import { lines } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import { answerFor } from '../../call/answers.js';
import { withoutDetails } from '../../call/search/without-details.js';
import { correctsChoice } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { asksSomething, readIntent, splitRequests } from '../../language/intent.js';
import { readPerson } from '../../language/party.js';
import { takeQuestion } from './asides.js';
import { type Taken, takeDetails } from './details.js';
import { continueMessage, takeDictation, takeMessageWords } from './dictation.js';
import { takeWhich } from './existing.js';
import { setGoal, switchPerson, takeGoal, takePerson } from './goal.js';
import { fieldAsked, noteUnanswered } from './intake.js';
import { takeMoveOrAdd } from './move-or-add.js';
import { type Heard, heardAs, note, noted, reworded, speak, type Work } from './plan.js';
import { takeService } from './service.js';
import { takeWhen } from './slots.js';

const DICTATING = new Set(['message', 'leaveMessage', 'leaveRequest']);

/** A birth date, a spelling or a number holds words that look like days and times. */
function speaksOfVisit({ words, asked, objecting }: Heard, { spokenTo, corrected }: Taken): boolean {
  if (cue.ABOUT_THE_VISIT.test(words) || cue.ADDS_A_WISH.test(words)) return true;
  if (cue.NAMES_AN_OPTION.test(words) && correctsChoice(words)) return true;
  if (cue.AT_A_TIME.test(words) && !spokenTo.includes('phone')) return true;
  if (fieldAsked(asked)) return spokenTo.length === 0 && !cue.isOnlyNumbers(words);
  return !objecting || (corrected.length === 0 && !spokenTo.some((field) => cue.MENTIONS[field].test(words)));
}

const bare = ({ turn }: Work, heard: Heard): Heard => reworded(heard, withoutDetails(heard.text, turn.record));

async function takeVisit(work: Work, heard: Heard, taken: Taken): Promise<void> {
  if (!speaksOfVisit(heard, taken)) return;
  await takeService(work, heard);
  if (work.plan.goal === 'book' || !takeWhich(work, heard)) await takeWhen(work, heard);
}

/** A correction in passing is said back, so that the caller can tell which detail it changed. */
function echoCorrection(work: Work, field: IntakeField | undefined): void {
  const value = field && noted(work, field);
  if (!value || work.replied) return;
  speak(work, field === 'birthDate' ? lines.birthDateIs(value) : lines.changed);
}

/** Everything in a turn that serves the goal in hand. */
async function takeParticulars(work: Work, heard: Heard): Promise<void> {
  const continued = continueMessage(work, heard);
  if (continued && !cue.OPENS_WITH_YES.test(heard.words)) return;
  takePerson(work, heard);
  const taken = await takeDetails(work, heard);
  const { plan } = work;
  if (plan.goal === 'message') takeMessageWords(work, heard, taken);
  else if (plan.goal) await takeVisit(work, bare(work, heard), taken);
  const field = fieldAsked(heard.asked);
  if (field && !taken.spokenTo.includes(field)) noteUnanswered(work, heard);
  if (field)
    echoCorrection(
      work,
      taken.corrected.find((each) => each !== field),
    );
  if (plan.lastFor && noted(work, 'name') !== plan.lastFor) plan.lastFor = undefined;
}

/** Puts aside whatever the turn asks for beyond the goal in hand, and returns the rest. */
function queueExtras(work: Work, heard: Heard): Heard | undefined {
  const { text, words } = heard;
  const { plan, turn } = work;
  if (!plan.goal) {
    const [first = text, ...rest] = splitRequests(text);
    plan.next.push(...rest.map((part) => ({ goal: readIntent(part) ?? 'book', text: part })));
    if (rest.length > 0) speak(work, lines.oneAtATime);
    return reworded(heard, first);
  }
  const person = readPerson(text);
  const intent = readIntent(text);
  const isOther = intent && intent !== plan.goal && (intent !== 'book' || plan.goal === 'cancel');
  const isExtra = isOther || person !== undefined || cue.NEW_BOOKING.test(words);
  const underWay = turn.record.offer !== undefined || plan.appointment !== undefined;
  if (plan.goal === 'message' || !underWay || !isExtra || !cue.AS_WELL.test(words)) return heard;
  const goal = intent ?? 'book';
  if (!plan.next.some((queued) => queued.goal === goal)) plan.next.push({ goal, text, person });
  speak(work, lines.thatNext);
  work.understood = true;
  return undefined;
}

/** Begins the next request that the caller made. Another booking keeps the service, and looks near the last one. */
export async function startNext(work: Work): Promise<void> {
  const { plan } = work;
  const queued = plan.next.shift();
  if (!queued) return;
  const { goal, text, person, service } = queued;
  setGoal(work, goal, text);
  if (person) switchPerson(work, person);
  else plan.lastFor = undefined;
  plan.inParty = true;
  if (text) await takeParticulars(work, heardAs(text));
  plan.follows = goal === 'book' && Boolean(person ?? service);
  if (plan.follows && !noted(work, 'service')) await note(work, 'service', service ?? plan.lastService);
}

export async function listen(work: Work, whole: Heard): Promise<void> {
  const { turn } = work;
  const dictating = DICTATING.has(whole.asked) && work.plan.goal === 'message';
  const asksFirst = whole.asked !== 'message' && asksSomething(whole.text) && answerFor(turn, whole.text);
  if (dictating && !asksFirst && (await takeDictation(work, whole))) return;
  const leavesWord = !work.plan.goal && readIntent(splitRequests(whole.text)[0] ?? '') === 'message';
  const text = leavesWord ? whole.text : await takeQuestion(work, whole.text);
  if (text && takeMoveOrAdd(work, reworded(whole, text))) return;
  const heard = text && !turn.signal.aborted ? queueExtras(work, reworded(whole, text)) : undefined;
  if (!heard) return;

  const hadGoal = work.plan.goal;
  takeGoal(work, bare(work, heard));
  if (work.plan.goal && work.plan.goal !== hadGoal) work.plan.stated = heard.text;
  if (work.plan.goal || !hadGoal) await takeParticulars(work, heard);
}
