/** The end of a call: whatever is still open becomes a task, so that nothing a caller wanted is lost. */
import { advance } from '../actions/action.js';
import type { Inbox, NewTask, Task } from '../actions/task.js';
import { gathered, handoffTask, joinTurns } from './handoff.js';
import type { CallRecord, CallStatus, Request } from './record.js';
import { openRequest, wentUnheeded } from './requests.js';
import type { Services } from './session.js';
import { abandonedKey } from './writes.js';

const WANTED: Record<Request, string> = {
  book: 'book an appointment',
  move: 'move an appointment',
  cancel: 'cancel an appointment',
  message: 'leave a message',
  other: 'be helped',
};

/**
 * A stored record misses the turns whose saves were refused, while their task was kept and stored later. That task may
 * be the only copy of the caller's words, so a record that lacks them only adds to it.
 */
function withMissedTurns(task: NewTask, known: Task | undefined, record: CallRecord): NewTask {
  if (!known || !hasMissedTurns(known, record)) return task;
  if (isAhead(known, task, record)) {
    return { ...task, summary: known.summary, details: { ...task.details, ...known.details } };
  }
  const said = joinTurns([saidIn(known), saidIn(task)]);
  return { ...task, details: { ...known.details, ...task.details, said } };
}

const saidIn = ({ details }: NewTask): string => details.said ?? '';
const hasMissedTurns = (known: Task, { turns }: CallRecord): boolean => !joinTurns(turns).includes(saidIn(known));

/** The stored task holds all that the record would put in it, and more. */
const isAhead = (known: Task, task: NewTask, record: CallRecord): boolean =>
  hasMissedTurns(known, record) && saidIn(known).includes(saidIn(task));

async function leaveTasks(record: CallRecord, { inbox, alert }: Services): Promise<void> {
  const reached = record.status === 'transferred';
  const [emergency, handoff] = [handoffTask(record, true), handoffTask(record, false)];
  // A task that staff have dealt with during the call stays done.
  const raiseUnlessDone = async (task: NewTask): Promise<Task | undefined> => {
    const known = await inbox.get(task.key);
    return known?.status === 'done' ? undefined : inbox.raise(withMissedTurns(task, known, record));
  };
  if (emergency) await raiseUnlessDone(emergency);
  if (handoff && reached) await inbox.close(handoff.key);
  const task = handoff && !reached && (await raiseUnlessDone(handoff));
  if (task) {
    const messaged = record.actions.some(
      ({ tool, state }) =>
        tool === 'send_message' && ['confirmed', 'unknown', 'attempted', 'awaiting_approval'].includes(state),
    );
    if (!messaged && record.status !== 'voicemail') alert(task);
  }
  const writing = record.actions.some(
    ({ id, state, reason }) =>
      record.untold.includes(id) && state !== 'withdrawn' && state !== 'refused' && reason !== 'slot_taken',
  );
  const cutShort =
    record.status === 'interrupted' && (record.from || record.turns.length > 0) && record.actions.length === 0;
  const open = openRequest(writing ? { ...record, request: undefined } : record);
  if (emergency || handoff || reached || !(open || cutShort || wentUnheeded(record))) return;
  await raiseAbandoned(record, inbox);
}

export async function raiseAbandoned(record: CallRecord, inbox: Inbox): Promise<void> {
  const summary = `The call ended before the caller could ${WANTED[openRequest(record) ?? 'other']}`;
  const details = gathered(record);
  const task: NewTask = { key: abandonedKey(record), kind: 'abandoned', callId: record.id, summary, details };
  // With no database the task is still raised, to be kept until it is back.
  const known = await inbox.get(task.key).catch(() => undefined);
  // Staff have dealt with more than this record knows of.
  if (known?.status === 'done' && isAhead(known, task, record)) return;
  await inbox.raise(withMissedTurns(task, known, record));
}

/** For a call that no runner is on: a read-back that a crash left open can never get its yes. */
export async function withdrawUnattempted(record: CallRecord, { ledger, clock }: Services): Promise<void> {
  for (const [index, action] of record.actions.entries()) {
    if (action.state !== 'proposed' && action.state !== 'authorized') continue;
    const withdrawn = advance(action, 'withdraw', clock.nowMs(), { reason: 'the call was cut off' });
    if (await ledger.move(withdrawn, action.state)) record.actions[index] = withdrawn;
  }
}

export async function finishCall(record: CallRecord, status: CallStatus, services: Services): Promise<void> {
  Object.assign(record, { status, endedAtMs: services.clock.nowMs(), departure: undefined });
  services.calls.trace(record.id, { type: 'ended', status, cost: record.usage.cost });
  // A call that is saved as ended is not looked at again, so one whose tasks failed is left for the sweep to finish.
  await leaveTasks(record, services).catch((error) => {
    if (status !== 'completed' || openRequest(record)) throw error;
  });
  await services.calls.save(record);
}
