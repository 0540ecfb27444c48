/** What to say about the caller's turn, before going on with their goal. */
import { lines, questions } from '../../../prompts/en.js';
import { findService } from '../../business/lookup.js';
import type { Question } from '../../call/record.js';
import * as cue from '../../language/cues.js';
import { asksSomething, readIntent } from '../../language/intent.js';
import { readName } from '../../language/names.js';
import { isBackchannel, saysGoodbye } from '../../language/turn-taking.js';
import type { Interpreter } from '../interpreter.js';
import { answerInEmergency } from './after-emergency.js';
import { fieldsNamed } from './details.js';
import { dropGoal } from './goal.js';
import { fieldAsked } from './intake.js';
import { interpret } from './interpret.js';
import { listen, startNext } from './listen.js';
import { offerMessage, offerRequest } from './message.js';
import { type Heard, isRefused, proposal, speak, use, type Work } from './plan.js';
import { noteUnknownService } from './service.js';
import { wishesIn } from './slots.js';

const MAX_FAREWELL_WORDS = 12;
const MAX_ERRAND_WORDS = 14;
const OPENING_QUESTIONS = new Set(['help', 'menu']);
const AFTER_REFUSAL = new Set(['whatToChange', 'whatNext']);

function wantsNothingMore({ text, words, asked, consent }: Heard): boolean {
  if (saysGoodbye(text)) return true;
  if (OPENING_QUESTIONS.has(asked) || readIntent(text) || asksSomething(text)) return false;
  const thanks = cue.THANKS.test(words) && !cue.OPENS_WITH_YES.test(words);
  const declines = cue.WANTS_NO_MORE.test(words) || cue.THAT_IS_ALL.test(words) || (thanks && consent === 'no');
  return declines || (thanks && isBackchannel(text) && (asked === 'anythingElse' || consent !== 'yes'));
}

function isLeaving({ plan }: Work, heard: Heard): boolean {
  const { text, words, asked } = heard;
  const short = words.split(' ').length <= MAX_FAREWELL_WORDS;
  if (cue.LEAVING.test(words) && short && !readIntent(text) && (asked !== 'message' || saysGoodbye(text))) return true;
  if (plan.offering) return saysGoodbye(text) && !cue.BARE_NO.test(words);
  return !plan.goal && wantsNothingMore(heard);
}

/** The answer to "anything else?" while a request still waits. */
async function resumeQueue(work: Work, heard: Heard): Promise<Question | 'started' | undefined> {
  const { plan } = work;
  const [queued] = plan.next;
  if (plan.goal || !queued || cue.LEAVING.test(heard.words)) return undefined;
  if (wantsNothingMore(heard)) {
    if (heard.asked !== 'stillWanted') return questions.stillWanted;
    plan.next = [];
    speak(work, lines.okay);
    return questions.anythingElse;
  }
  if ((readIntent(heard.text) ?? queued.goal) !== queued.goal) return undefined;
  await startNext(work);
  return 'started';
}

/** Holds on to a no, until the details change or the caller takes it back. */
function weighObjection(work: Work, heard: Heard, before: string): void {
  const { plan, turn } = work;
  const { words, asked, consent } = heard;
  if (turn.cue.kind === 'declined') {
    const agrees = cue.OPENS_WITH_YES.test(words) && !cue.RESERVATION.test(words);
    const harmless = consent !== 'no' && (agrees || work.understood || asksSomething(heard.text));
    if (!harmless) plan.refused = before;
    work.understood ||= agrees;
  } else if (AFTER_REFUSAL.has(asked) && (consent === 'yes' || cue.NOTHING_WRONG.test(words))) {
    plan.refused = undefined;
    work.understood = true;
  } else if (!heard.objecting && work.understood) {
    // The caller has answered a question about the detail that they doubted.
    plan.refused = undefined;
  }
}

/** A no to a cancellation, or a second bare no to anything else, is the end of it. */
function endsGoal(work: Work, { words, asked, consent }: Heard): boolean {
  if (!isRefused(work) || consent !== 'no') return false;
  return work.plan.goal === 'cancel' || (AFTER_REFUSAL.has(asked) && cue.BARE_NO.test(words));
}

function withoutGoal(work: Work, { words, asked, consent }: Heard, hadGoal: boolean): Question {
  if (!work.understood && asked === 'anythingElse' && cue.THANKS.test(words)) speak(work, lines.welcome);
  else if (hadGoal && !work.replied) speak(work, lines.okay);
  if (work.replied || hadGoal) return questions.anythingElse;
  if (work.understood || (consent === 'yes' && !OPENING_QUESTIONS.has(asked))) return questions.help;
  if (!cue.GREETS.test(words) && consent !== 'yes') speak(work, lines.missed);
  else if (!OPENING_QUESTIONS.has(asked)) return questions.help;
  return questions.menu;
}

/** The agent can't edit a customer's record, so a change to one goes to staff. */
const correctsRecord = ({ plan }: Work, { text, words }: Heard): boolean =>
  !plan.goal && fieldsNamed(words).length > 0 && cue.IS_WRONG.test(words) && !readIntent(text);

function acknowledge(work: Work, heard: Heard, hadGoal: boolean): Question | undefined {
  const { text, words, asked } = heard;
  const { plan, turn } = work;
  if (!plan.goal && !hadGoal && !work.replied && cue.PLEADS.test(words)) return questions.whatIsWrong;
  if (!work.understood && asksSomething(text) && !(cue.GREETS.test(words) && cue.ONLY_GREETS.test(words))) {
    speak(work, fieldAsked(asked) && cue.ASKS_WHY.test(words) ? lines.whyWeAsk : lines.noAnswer);
    if (!plan.goal) return offerMessage(work);
  }
  if (!plan.goal) return withoutGoal(work, heard, hadGoal);
  // After a failed look-up, "that's right" is an answer.
  if (work.replied || (plan.goal !== 'book' && plan.rechecked.length > 0 && fieldAsked(asked))) return undefined;
  if (!work.understood && turn.cue.kind !== 'declined')
    speak(work, cue.HOLDS_ON.test(words) ? lines.takeYourTime : lines.missed);
  else if (!hadGoal) speak(work, lines.sure);
  return undefined;
}

/** "Hang on, let me get my kids out of the car" holds no name, and asks for no booking for the kids. */
function stepsAway(work: Work, { text, words }: Heard): boolean {
  if (!cue.HOLDS_ON.test(words) || !cue.RUNS_ERRAND.test(words) || words.split(' ').length > MAX_ERRAND_WORDS)
    return false;
  const wishes = wishesIn(work, text).length + findService(work.turn.business, text).length;
  return wishes === 0 && !/\d/.test(words) && !readIntent(text) && !readName(text, { asked: false });
}

/** The caller has not failed to answer, so asking again does not count toward a handoff. */
function askAfresh({ turn }: Work, { asked }: Heard): Question | undefined {
  const { question, turns } = turn.record;
  return question && turn.cue.kind === 'caller' ? { ...question, key: `${asked}:${turns.length}` } : undefined;
}

/** Takes in one turn. Returns a question when there is no goal to go on with. */
export async function reply(work: Work, heard: Heard, interpreter?: Interpreter): Promise<Question | undefined> {
  const { turn } = work;
  const hadGoal = work.plan.goal !== undefined;
  if (answerInEmergency(work, heard)) return askAfresh(work, heard);
  if (stepsAway(work, heard)) {
    speak(work, lines.takeYourTime);
    return undefined;
  }
  const resumed = await resumeQueue(work, heard);
  if (typeof resumed === 'object') return resumed;
  if (isLeaving(work, heard)) {
    turn.keep(work.plan, work.plan.offering ? undefined : turn.record.request);
    if ((await use(work, 'end_call', {}, 'The caller said goodbye')).ok) return undefined;
    if (!hadGoal) {
      speak(work, lines.okay);
      return questions.anythingElse;
    }
  }
  if (correctsRecord(work, heard)) {
    speak(work, lines.needsStaff);
    return offerRequest(work, heard.text);
  }
  const before = proposal(work);
  await listen(work, heard);
  if (!work.understood && interpreter && !heard.objecting && heard.consent === 'unclear') {
    await interpret(work, interpreter, heard);
  }
  noteUnknownService(work, heard);
  weighObjection(work, heard, before);
  if (endsGoal(work, heard)) {
    dropGoal(work);
    speak(work, lines.leftAsItIs);
  }
  return acknowledge(work, heard, hadGoal);
}
