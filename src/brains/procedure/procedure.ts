/** The fixed front-desk workflow. It keeps nothing outside the call record, and acts only through the tools. */
import { lines, questions } from '../../../prompts/en.js';
import type { ProcedureTurn } from '../../call/brain.js';
import type { CallRecord, Question } from '../../call/record.js';
import { beingReplaced, wentToStaff } from '../../call/requests.js';
import { withoutAffirmed } from '../../language/asides.js';
import { readShift } from '../../language/choices.js';
import type { Interpreter } from '../interpreter.js';
import { book } from './booking.js';
import { catchUp } from './catch-up.js';
import { takeDetails } from './details.js';
import { messageHandedOff } from './dictation.js';
import { changeExisting } from './existing.js';
import { followUp } from './follow-up.js';
import { dropGoal, setGoal } from './goal.js';
import { startNext } from './listen.js';
import { leaveMessage, offerMessage } from './message.js';
import { heardAs, newPlan, note, noted, type Plan, speak, type Work } from './plan.js';
import { reply } from './reply.js';
import { wishesIn } from './slots.js';

const ENDED = new Set(['confirmed', 'unknown', 'failed']);

/** A write ends the goal that it was for, unless only its slot was lost. So does a request for staff. */
const endedWrites = (record: Readonly<CallRecord>): number =>
  (record.counters.concluded ?? 0) +
  record.actions.filter((each) => ENDED.has(each.state) && each.reason !== 'slot_taken' && !wentToStaff(record, each))
    .length;

function closeGoal(work: Work, ended: number): void {
  const { tool, args } = work.turn.record.actions.at(-1) ?? {};
  // After a cancellation or a message, a booking is for the same person unless the caller says otherwise.
  const forCustomer = tool === 'book_appointment' || tool === 'move_appointment';
  const lastService = typeof args?.service === 'string' ? args.service : undefined;
  dropGoal(work);
  Object.assign(work.plan, { ended, lastService, lastFor: forCustomer ? noted(work, 'name') : undefined });
}

async function begin(turn: ProcedureTurn): Promise<Work> {
  const ended = endedWrites(turn.record);
  const kept = turn.record.plan as Plan | undefined;
  const work: Work = { turn, plan: kept ?? newPlan({ ended, next: [] }), understood: false, replied: false };
  if (!kept && ended > 0 && !turn.record.offer) closeGoal(work, ended);
  if (!kept) await catchUp(work);
  if (work.plan.ended !== ended) closeGoal(work, ended);
  return work;
}

/** A caller who has just given their message is not asked for it again. */
async function takeMessage(work: Work): Promise<Question | undefined> {
  const offer = offerMessage(work);
  const message = messageHandedOff(work);
  if (!message) return offer;
  Object.assign(work.plan, { message, offering: false });
  await takeDetails(work, heardAs(work.turn.record.turns.at(-1) ?? ''));
  speak(work, lines.takingMessage);
  return undefined;
}

/** A request that was withdrawn for another time goes on with all else as it was. */
async function askInstead(work: Work): Promise<void> {
  const replaced = beingReplaced(work.turn.record);
  if (!replaced) return;
  const { request, words, args } = replaced;
  setGoal(work, request, words);
  work.plan.lastFor = undefined;
  if (request === 'book') await note(work, 'service', work.plan.lastService);
  else if (typeof args.appointmentId === 'string') work.plan.appointment = args.appointmentId;
  if (wishesIn(work, words).length > 0 || (args.start && readShift(words))) work.plan.when = [words];
}

async function respond(work: Work, interpreter: Interpreter | undefined): Promise<Question | undefined> {
  const { cue, record } = work.turn;
  const [asked = ''] = (record.question?.key ?? '').split(':');
  if (cue.kind === 'take_message') return takeMessage(work);
  if (cue.kind === 'caller' || cue.kind === 'declined') {
    const objecting = cue.kind === 'declined' || asked === 'whatToChange' || asked === 'whatNext';
    return reply(work, heardAs(objecting ? withoutAffirmed(cue.text) : cue.text, asked, objecting), interpreter);
  }
  if (cue.kind === 'resume' && !work.plan.goal && record.request) await askInstead(work);
  if (cue.kind === 'follow_up') await followUp(work, cue.text);
  if (!work.plan.goal && work.plan.next.length > 0) {
    speak(work, lines.nextOne);
    await startNext(work);
  }
  return undefined;
}

async function pursue(work: Work): Promise<Question | undefined> {
  const { goal } = work.plan;
  if (!goal) return work.turn.record.actions.length > 0 ? questions.anythingElse : questions.help;
  if (goal === 'book') return book(work);
  if (goal === 'message') return leaveMessage(work);
  const question = await changeExisting(work);
  // A look-up ends with no write, so what was asked for after it can start at once.
  if (goal !== 'check' || work.plan.goal || work.plan.next.length === 0) return question;
  await startNext(work);
  return pursue(work);
}

function keep({ plan, turn }: Work): void {
  const waiting = plan.goal === 'check' ? undefined : plan.goal;
  const later = plan.next.flatMap(({ goal }) => (goal === 'check' ? [] : goal));
  turn.keep(plan, plan.offering ? turn.record.request : waiting, later);
}

export function procedure(interpreter?: Interpreter): (turn: ProcedureTurn) => Promise<void> {
  return async (turn) => {
    const work = await begin(turn);
    const opening = await respond(work, interpreter);
    if (turn.signal.aborted) return;
    keep(work);
    const question = opening ?? (await pursue(work));
    // A tool may have ended the goal, by telling the caller that staff have their request already.
    if (!question || endedWrites(turn.record) !== work.plan.ended) return;
    keep(work);
    turn.ask(question);
  };
}
