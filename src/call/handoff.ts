/** What follows when a rule fires: a task first, then a person if one can be reached, else a message. */
import { lines, summaries } from '../../prompts/en.js';
import type { ActionState } from '../actions/action.js';
import { TIMED_OUT, within } from '../actions/clock.js';
import type { NewTask, Task } from '../actions/task.js';
import { isOpen, nextOpening } from '../business/hours.js';
import { note } from './ground.js';
import { startAfresh } from './guards.js';
import { Refusal } from './observation.js';
import type { CallRecord, Handoff, HandoffRule } from './record.js';
import { openRequest } from './requests.js';
import type { Session } from './session.js';
import type { AfterHandoff } from './state.js';
import { isVoicePath } from './voice-paths.js';

const TASK_TIMEOUT_MS = 3000;
/** Enough for a store that is well. An emergency's transfer waits for no other. */
export const EMERGENCY_WAIT_MS = 300;
const MAX_HANDOFFS = 4;
const MAX_EMERGENCY_TRANSFERS = 3;
const SAID_CHARS = 1500;
const STUCK = new Set<HandoffRule>(['repeated', 'format', 'limit', 'failure']);

export const callbackNumber = ({ notes, from }: Readonly<CallRecord>): string | undefined => notes.phone?.value ?? from;

/** The caller's turns, as a task quotes them. */
export const joinTurns = (turns: readonly string[]): string => turns.join(' / ');

/** What the call has gathered. Only grounded notes and the caller's own words: nothing that a model made up. */
export function gathered(record: Readonly<CallRecord>): NewTask['details'] {
  const { phone: _, slot: __, ...notes } = record.notes;
  const inState = (wanted: ActionState): string =>
    record.actions
      .filter(({ state }) => state === wanted)
      .map(({ summary }) => summary)
      .join('; ');
  const details = {
    ...Object.fromEntries(Object.entries(notes).map(([field, { value }]) => [field, value])),
    callback: callbackNumber(record),
    wanted: openRequest(record),
    done: inState('confirmed'),
    requested: inState('awaiting_approval'),
    when: summaries.sought(record),
    said: joinTurns(record.turns).slice(-SAID_CHARS),
  };
  return Object.fromEntries(Object.entries(details).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** A call has one task for its emergencies and one for its other handoffs. */
export function handoffTask(record: Readonly<CallRecord>, emergency: boolean): NewTask | undefined {
  const reasons = record.handoffs
    .filter(({ rule }) => (rule === 'emergency') === emergency)
    .map(({ reason }) => reason);
  if (reasons.length === 0) return undefined;
  const kind = emergency ? 'emergency' : 'handoff';
  const summary = [...new Set(reasons)].join('; ');
  return { key: `${kind}:${record.id}`, kind, callId: record.id, summary, details: gathered(record) };
}

/** The rule has just fired, staff were rung in vain, or the caller has given a number for an emergency callback. */
type Stage = 'fired' | 'unanswered' | 'numbered';

function ringsOnCall({ record, voice }: Session, { rule }: Handoff, stage: Stage): boolean {
  const rung = record.handoffs.filter((each) => each.rule === 'emergency').length;
  return rule === 'emergency' && stage === 'fired' && voice.canTransfer && rung <= MAX_EMERGENCY_TRANSFERS;
}

function nextStep(session: Session, handoff: Handoff, stage: Stage, stored: boolean): [AfterHandoff, ...string[]] {
  const { business, record, nowMs } = session.facts();
  const { rule } = handoff;
  const open = isOpen(business, nowMs);
  const fired = stage === 'fired';
  const unanswered = stage === 'unanswered' ? [lines.nobodyAnswered] : [];
  if (rule === 'emergency') {
    const number = callbackNumber(record);
    if (!number) return ['callback', ...unanswered];
    return ['message', ...unanswered, stored ? lines.urgentCallback(number, business) : lines.cannotTransfer];
  }
  // A store that refuses a task would refuse a message too, and a phone call's voicemail needs none.
  const toVoicemail = !stored && isVoicePath(record.channel);
  const stuck = record.handoffs.filter((each) => STUCK.has(each.rule)).length;
  if (fired && ((STUCK.has(rule) && stuck >= 2) || record.handoffs.length >= MAX_HANDOFFS)) {
    if (toVoicemail) return ['voicemail'];
    return ['close', stored ? lines.goodbyeStuck : lines.goodbyeBroken];
  }
  const why = !fired || rule === 'requested' ? [] : [STUCK.has(rule) ? lines.stuck : lines.staffMatter];
  if (fired && open && session.voice.canTransfer && !record.transferred)
    return ['transfer', ...why, lines.transferring];
  const absent = !open ? [lines.closed(nextOpening(business, nowMs))] : fired ? [lines.cannotTransfer] : unanswered;
  return [toVoicemail ? 'voicemail' : 'message', ...why, ...absent];
}

export async function handOver(session: Session, handoff: Handoff, fired: boolean, callback?: string): Promise<void> {
  const { record, services } = session;
  const emergency = handoff.rule === 'emergency';
  if (fired) {
    record.handoffs.push({ ...handoff, turn: record.turns.length });
    session.trace({ type: 'handoff', ...handoff });
    startAfresh(record.counters);
    Object.assign(record.counters, { toolCalls: [], offTopicTurns: 0 });
  }
  if (callback && note('phone', callback, session.facts()) instanceof Refusal) {
    session.trace({ type: 'failure', part: 'core', detail: 'The callback number was not usable' });
  }
  const task = handoffTask(record, emergency);
  const raising: Promise<Task | undefined> = task
    ? services.inbox.raise(task).catch(() => undefined)
    : Promise.resolve(undefined);
  if (emergency) void raising.then((raised) => raised && services.alert(raised));
  const stage = fired ? 'fired' : callback ? 'numbered' : 'unanswered';
  if (ringsOnCall(session, handoff, stage)) {
    // Nothing here is waited for. Saved while the script plays, the record tells any server whom to ring.
    session.spawn(async () => void (await Promise.all([raising, services.calls.save(record)])));
    return session.send({ type: 'handed', handoff, lines: [lines.transferringUrgently], next: 'transfer' });
  }
  const stored = await within(services.clock, TASK_TIMEOUT_MS, raising);
  const [next, ...said] = nextStep(session, handoff, stage, stored !== undefined && stored !== TIMED_OUT);
  session.send({ type: 'handed', handoff, lines: said, next });
}
