import { type Action, advance, BY_HAND, isByHand, type Operation } from './action.js';
import { checkGrant } from './authorize.js';
import type { Outcome, WriteProvider } from './receipt.js';
import { actionTaskKey, approvalTaskKey, type NewTask, type Task } from './task.js';
import {
  applyOutcome,
  askProvider,
  RECONCILE_GRANT_MS,
  taskAbout,
  WRITE_TIMEOUT_MS,
  type WriteServices,
} from './write.js';

/** A text to staff about a task. No caller waits on one, and it has no task of its own. */
export const ALERT_TOOL = 'alert';
/** A text to a caller. Whoever sends those words their tasks, since no caller was on the line. */
export const TEXT_TOOL = 'text_caller';

/** Begins the call id of what staff do in the console, where there is no call. */
export const BY_STAFF = 'staff-';

const hasTask = ({ tool }: Action): boolean => tool !== ALERT_TOOL && tool !== TEXT_TOOL;

/** By this age, whoever made an attempt has stopped waiting for it, even in another process. */
export const STALE_ATTEMPT_MS = 5 * WRITE_TIMEOUT_MS;
const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 30 * 60_000;

export function messageTask({ id, callId, args }: Operation): NewTask {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return {
    key: actionTaskKey(id),
    kind: 'message',
    callId,
    summary: `Message for ${args.to} from ${args.name || 'a caller'}`,
    details: Object.fromEntries(given.map(([key, value]) => [key, String(value)])),
  };
}

/** The operation that a task is about, if it is about one. */
export function operationOf({ key }: Task): string | undefined {
  const prefix = [actionTaskKey(''), approvalTaskKey('')].find((each) => key.startsWith(each));
  return prefix && key.slice(prefix.length);
}

/** What staff still have to do, now that the outcome is known. */
function settledTask(action: Action): NewTask {
  const went = action.state === 'confirmed';
  if (went && action.tool === 'send_message') return messageTask(action);
  const outcome = `${went ? 'It went through' : 'It did not go through'}${action.reason ? ` (${action.reason})` : ''}`;
  const untold = action.callId.startsWith(BY_STAFF)
    ? 'the console had shown it as uncertain'
    : 'the caller was told that it was uncertain, or was cut off';
  return taskAbout(action, 'callback', `${outcome}, but ${untold}: ${action.summary}`);
}

const unknownTask = (action: Action): NewTask =>
  taskAbout(action, 'unknown_outcome', `Outcome unknown (${action.reason}): ${action.summary}`);

async function recordSettled(settled: Action, { ledger, inbox }: WriteServices): Promise<boolean> {
  if (!(await ledger.move(settled, 'unknown'))) return false;
  if (hasTask(settled)) await inbox.raise(settledTask(settled));
  return true;
}

function overruledTask(said: Action, settled: Action): NewTask {
  const went = settled.state === 'confirmed';
  if (went && settled.tool === 'send_message') return messageTask(settled);
  const truth = went ? 'It went through after all' : `It did not go through after all (${settled.reason})`;
  const summary = `${truth}, though it was ${said.reason} the other way. Check how things stand, and tell the customer: ${said.summary}`;
  return taskAbout(settled, 'callback', summary);
}

/** Whoever settled it the other way may have misinformed the caller, so their task opens again. */
async function replaceVerdict(id: string, outcome: Outcome, { clock, ledger, inbox }: WriteServices): Promise<boolean> {
  const said = await ledger.get(id);
  if (!said || !isByHand(said)) return false;
  const settled = applyOutcome({ ...said, state: 'unknown' }, outcome, clock.nowMs());
  // The task comes first, so that a crash between the two leaves a verdict to be checked again.
  if (settled.state !== said.state && hasTask(settled)) await inbox.raise(overruledTask(said, settled));
  return ledger.move(settled, said.state);
}

/**
 * Settles an action on a provider's word, which outranks a person's. False when that is more doubt, or another
 * answer got there first.
 */
export async function settleByOutcome(action: Action, outcome: Outcome, services: WriteServices): Promise<boolean> {
  if (outcome.kind === 'doubt') return false;
  const settled = action.state === 'unknown' && applyOutcome(action, outcome, services.clock.nowMs());
  return (settled && (await recordSettled(settled, services))) || replaceVerdict(action.id, outcome, services);
}

/** Settles an action on a person's word. False when its outcome is not unknown. */
export async function settleByPerson(
  operationId: string,
  state: 'confirmed' | 'failed',
  by: string,
  services: WriteServices,
): Promise<boolean> {
  const action = await services.ledger.get(operationId);
  if (action?.state !== 'unknown') return false;
  const move = state === 'confirmed' ? 'receipt' : 'rejection';
  return recordSettled(advance(action, move, services.clock.nowMs(), { reason: BY_HAND + by }), services);
}

/** Makes an attempt whose answer nobody will get an unknown outcome. */
export async function abandonAttempt(attempted: Action, reason: string, services: WriteServices): Promise<void> {
  const { clock, ledger, inbox } = services;
  const unknown = advance(attempted, 'restart', clock.nowMs(), { reason });
  // The task comes first, so that a crash between the two leaves an attempt to be found again.
  if (hasTask(unknown)) await inbox.raise(unknownTask(unknown));
  await ledger.move(unknown, 'attempted');
}

/** Turns the attempts that nobody is waiting for into unknown outcomes: after a restart all, otherwise the stale. */
export async function recoverAttempts(restart: boolean, services: WriteServices): Promise<void> {
  const { clock, ledger } = services;
  const reason = restart ? 'Deskline restarted during the attempt' : 'the attempt never finished';
  for (const attempted of await ledger.inState('attempted')) {
    if (!restart && clock.nowMs() - attempted.updatedAtMs < STALE_ATTEMPT_MS) continue;
    await abandonAttempt(attempted, reason, services);
  }
}

/** An action and its task are two writes. This mends the tasks that a crash or a race left behind their actions. */
export async function mendTasks(restart: boolean, { ledger, inbox }: WriteServices): Promise<void> {
  for (const task of await inbox.open({ kind: 'unknown_outcome' })) {
    const operationId = operationOf(task);
    const action = operationId ? await ledger.get(operationId) : undefined;
    if (!action || !hasTask(action)) continue;
    if (action.state === 'confirmed' || action.state === 'failed') await inbox.raise(settledTask(action));
  }
  for (const action of restart ? await ledger.inState('unknown') : []) {
    if (!hasTask(action)) continue;
    const task = await inbox.get(actionTaskKey(action.id));
    if (task?.kind !== 'unknown_outcome') await inbox.raise(unknownTask(action));
  }
}

/**
 * Returns a function that asks providers about the actions that are due, unknown or settled by hand, and never repeats
 * one. The wait doubles after each answer that settles nothing. Calls to it may overlap.
 */
export function reconciler(
  services: WriteServices,
  providerFor: (tool: string) => WriteProvider | undefined,
  onUndelivered?: (textToCaller: Action, reason: string) => Promise<void>,
): () => Promise<void> {
  const { clock, ledger } = services;
  const schedule = new Map<string, { dueAtMs: number; waitMs: number }>();

  async function reconcile(action: Action): Promise<void> {
    const { id, businessId, callId, tool, args } = action;
    const { dueAtMs, waitMs } = schedule.get(id) ?? { dueAtMs: 0, waitMs: FIRST_WAIT_MS };
    const provider = providerFor(tool);
    if (!provider || clock.nowMs() < dueAtMs) return;
    schedule.set(id, { dueAtMs: Infinity, waitMs });
    try {
      const request = { businessId, operationId: id, purpose: 'reconcile' } as const;
      if (checkGrant(await ledger.grantFor(id), request, clock.nowMs()).kind !== 'allow') return;
      const outcome = await askProvider(clock, action, () => provider.lookUp({ id, businessId, callId, tool, args }));
      // The outbox stops watching a text once a person has said that it went.
      if (tool === TEXT_TOOL && action.state === 'confirmed' && outcome.kind === 'rejection') {
        await onUndelivered?.(action, outcome.reason);
      }
      await settleByOutcome(action, outcome, services);
    } finally {
      schedule.set(id, { dueAtMs: clock.nowMs() + waitMs, waitMs: Math.min(2 * waitMs, LONGEST_WAIT_MS) });
    }
  }

  return async () => {
    const open = [...(await ledger.inState('unknown')), ...(await ledger.byHand(clock.nowMs() - RECONCILE_GRANT_MS))];
    const ids = new Set(open.map(({ id }) => id));
    for (const id of schedule.keys()) if (!ids.has(id)) schedule.delete(id);
    const results = await Promise.allSettled(open.map(reconcile));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  };
}
