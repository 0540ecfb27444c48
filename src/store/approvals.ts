/**
 * Requests that wait for staff. Each change is one transaction over the request, its action, its hold, its grant and
 * its task, so a crash can't part them, and of two that race only one finds the request as it expects.
 */
import { type Selectable, sql, type Updateable } from 'kysely';
import { type Action, advance } from '../actions/action.js';
import type { ApprovalRequest } from '../actions/approval.js';
import { checkGrant, type Grant } from '../actions/authorize.js';
import { STALE_ATTEMPT_MS } from '../actions/reconcile.js';
import { approvalTaskKey, type NewTask, type Task } from '../actions/task.js';
import type { Busy } from '../business/slot.js';
import type { ApprovalStep } from '../call/trace.js';
import { type Queries, type Scope, type Tables, withoutNulls } from './database.js';
import { placeHold, releaseHold } from './holds.js';
import { closeApprovalTask, raiseTask } from './inbox.js';
import { addAction, moveAction, readAction, readGrant, revokeGrants, storeGrant } from './ledger.js';
import { eventRow } from './trace-queue.js';

export type RequestRow = Selectable<Tables['approval_requests']>;

/** The time that a booking or a move would take. */
export function timeTakenBy({ tool, args: { provider, start, blockedUntil } }: Action): Busy | undefined {
  if (tool !== 'book_appointment' && tool !== 'move_appointment') return undefined;
  return { provider: String(provider), startMs: Date.parse(`${start}`), endMs: Date.parse(`${blockedUntil}`) };
}

/** A row whose actions are no longer in the ledger is left out. */
export async function readRequests(queries: Queries, scope: Scope, rows: RequestRow[]): Promise<ApprovalRequest[]> {
  if (rows.length === 0) return [];
  const ids = [...new Set(rows.flatMap(({ id, operation_id }) => [id, operation_id]))];
  const stored = queries.selectFrom('actions').selectAll().where('business_id', '=', scope.businessId);
  const actions = new Map((await stored.where('id', 'in', ids).execute()).map((row) => [row.id, readAction(row)]));
  return rows.flatMap((row) => {
    const [asked, action] = [actions.get(row.id), actions.get(row.operation_id)];
    if (!asked || !action) return [];
    return withoutNulls({
      id: row.id,
      status: row.status,
      asked,
      action,
      requestedAtMs: row.requested_at_ms,
      expiresAtMs: row.expires_at_ms,
      decidedBy: row.decided_by,
      decidedAtMs: row.decided_at_ms,
      runAtMs: row.run_at_ms,
      told: row.told,
    });
  });
}

export interface Approval {
  by: string;
  runAtMs: number;
  /** When the grant and the hold end, if the write has not been attempted by then. */
  untilMs: number;
  /** An action in `awaiting_approval` that takes the place of the request's, and its task. */
  change?: { action: Action; task: NewTask; expiresAtMs: number };
}

export interface Ending {
  status: 'approved' | 'denied' | 'expired' | 'withdrawn';
  reason: string;
  by?: string;
  /** Raised in the place of the approval's task. */
  task?: NewTask;
}

/** A change takes the request as it was last seen, and does nothing if it has moved on since. */
export interface Requests {
  submit(authorized: Action, task: NewTask, expiresAtMs: number): Promise<Task | 'slot_taken'>;
  /** By the id of the request, or of the action that staff put in its place. */
  get(id: string): Promise<ApprovalRequest | undefined>;
  /** Those that are not simply waiting, and whose caller has yet to be told. */
  due(): Promise<ApprovalRequest[]>;
  from(phone: string, sinceMs: number): Promise<ApprovalRequest[]>;
  approve(seen: ApprovalRequest, approval: Approval): Promise<'approved' | 'stale' | 'slot_taken'>;
  revoke(seen: ApprovalRequest, by: string): Promise<boolean>;
  /** Ends it before its attempt. */
  end(seen: ApprovalRequest, ending: Ending): Promise<boolean>;
  /** Records the attempt, if the approval's grant holds at that very moment. */
  attempt(seen: ApprovalRequest, attempted: Action, grant: Grant | undefined): Promise<boolean>;
  release(operationId: string): Promise<void>;
  told(id: string, how: NonNullable<ApprovalRequest['told']>): Promise<void>;
}

/** Rolls a transaction back. */
class SlotTaken extends Error {}

const slotTaken = (error: unknown): 'slot_taken' => {
  if (error instanceof SlotTaken) return 'slot_taken';
  throw error;
};

export function storedRequests(scope: Scope): Requests {
  const { database, businessId, clock } = scope;

  async function find(queries: Queries, id: string): Promise<ApprovalRequest | undefined> {
    const rows = await queries
      .selectFrom('approval_requests')
      .selectAll()
      .where((is) =>
        is.or([is.and({ business_id: businessId, id }), is.and({ business_id: businessId, operation_id: id })]),
      )
      .execute();
    return (await readRequests(queries, scope, rows))[0];
  }

  async function isAsSeen(queries: Queries, seen: ApprovalRequest): Promise<boolean> {
    const now = await find(queries, seen.id);
    const same = now?.action.id === seen.action.id && now.status === seen.status && now.runAtMs === seen.runAtMs;
    return same && now.action.state === 'awaiting_approval';
  }

  async function update(queries: Queries, id: string, row: Updateable<Tables['approval_requests']>): Promise<void> {
    await queries
      .updateTable('approval_requests')
      .set(row)
      .where((is) => is.and({ business_id: businessId, id }))
      .execute();
  }

  async function trace(queries: Queries, { id, callId }: Action, step: ApprovalStep, by?: string): Promise<void> {
    const event = eventRow(scope, callId, { type: 'approval', actionId: id, step, by });
    await queries.insertInto('events').values(event).execute();
  }

  async function hold(queries: Queries, action: Action, expiresAtMs: number): Promise<void> {
    const time = timeTakenBy(action);
    if (!time) return;
    const held = { ...time, id: action.id, kind: 'approval', expiresAtMs } as const;
    if (!(await placeHold(queries, scope, held, String(action.args.appointmentId ?? '')))) throw new SlotTaken();
  }

  async function holdUntil(queries: Queries, { id }: Action, expiresAtMs: number): Promise<void> {
    await queries
      .updateTable('holds')
      .set({ expires_at_ms: expiresAtMs })
      .where((is) => is.and({ business_id: businessId, id, kind: 'approval' }))
      .execute();
  }

  async function drop(queries: Queries, action: Action, move: 'refuse' | 'withdraw', reason: string): Promise<void> {
    await moveAction(queries, scope, advance(action, move, clock.nowMs(), { reason }), 'awaiting_approval');
    await releaseHold(queries, scope, action.id, 'approval');
    await revokeGrants(queries, scope, action.id);
    await closeApprovalTask(queries, scope, approvalTaskKey(action.id));
  }

  async function submit(queries: Queries, action: Action, task: NewTask, expiresAtMs: number): Promise<Task> {
    const { id, callId, tool } = action;
    await hold(queries, action, expiresAtMs);
    if (!(await moveAction(queries, scope, advance(action, 'submit', clock.nowMs()), 'authorized'))) {
      throw new Error(`Action ${id} is no longer authorized`);
    }
    const times = { requested_at_ms: clock.nowMs(), expires_at_ms: expiresAtMs };
    await queries
      .insertInto('approval_requests')
      .values({ business_id: businessId, id, operation_id: id, call_id: callId, tool, status: 'waiting', ...times })
      .execute();
    return raiseTask(queries, scope, task);
  }

  async function approve(queries: Queries, seen: ApprovalRequest, approval: Approval): Promise<'approved' | 'stale'> {
    const { by, runAtMs, untilMs, change } = approval;
    if (seen.status !== 'waiting' || clock.nowMs() >= seen.expiresAtMs) return 'stale';
    if (!(await isAsSeen(queries, seen))) return 'stale';
    const action = change?.action ?? seen.action;
    if (change) {
      await drop(queries, seen.action, 'refuse', `changed by ${by}`);
      if (!(await addAction(queries, scope, action))) throw new Error(`Action ${action.id} exists`);
      await raiseTask(queries, scope, change.task);
    }
    await hold(queries, action, untilMs);
    const grant = { businessId, operationId: action.id, expiresAtMs: untilMs, revoked: false };
    await storeGrant(queries, scope, { ...grant, purpose: 'approval' });
    await update(queries, seen.id, {
      status: 'approved',
      operation_id: action.id,
      expires_at_ms: change?.expiresAtMs ?? seen.expiresAtMs,
      decided_by: by,
      decided_at_ms: clock.nowMs(),
      run_at_ms: runAtMs,
    });
    await trace(queries, action, change ? 'changed' : 'approved', by);
    return 'approved';
  }

  return {
    submit: (action, task, expiresAtMs) =>
      database.write((queries) => submit(queries, action, task, expiresAtMs)).catch(slotTaken),

    approve: (seen, approval) => database.write((queries) => approve(queries, seen, approval)).catch(slotTaken),

    get: (id) => find(database.read, id),

    async due() {
      const rows = await database.read
        .selectFrom('approval_requests')
        .selectAll()
        // As an expression it fits no index, so SQLite takes that of the untold, and not one of every request.
        .where(sql`business_id || ''`, '=', businessId)
        .where('told', 'is', null)
        .where((is) => is.or([is('status', '<>', 'waiting'), is('expires_at_ms', '<=', clock.nowMs())]))
        .execute();
      return readRequests(database.read, scope, rows);
    },

    async from(phone, sinceMs) {
      const calls = database.read
        .selectFrom('calls')
        .select('id')
        .where((is) => is.and({ business_id: businessId, from_number: phone }));
      const rows = await database.read
        .selectFrom('approval_requests')
        .selectAll()
        .where('business_id', '=', businessId)
        .where('call_id', 'in', calls)
        .where((is) => is.or([is('told', 'is', null), is('told', '<>', 'call')]))
        .where('expires_at_ms', '>', sinceMs)
        .orderBy('requested_at_ms')
        .execute();
      return readRequests(database.read, scope, rows);
    },

    revoke: (seen, by) =>
      database.write(async (queries) => {
        if (seen.status !== 'approved' || !(await isAsSeen(queries, seen))) return false;
        await revokeGrants(queries, scope, seen.action.id);
        await holdUntil(queries, seen.action, seen.expiresAtMs);
        await update(queries, seen.id, { status: 'waiting', decided_by: null, decided_at_ms: null, run_at_ms: null });
        await trace(queries, seen.action, 'revoked', by);
        return true;
      }),

    end: (seen, { status, reason, by, task }) =>
      database.write(async (queries) => {
        if (!(await isAsSeen(queries, seen))) return false;
        if (status !== 'approved') {
          await update(queries, seen.id, { status, decided_by: by ?? null, decided_at_ms: clock.nowMs() });
          await trace(queries, seen.action, status, by);
        }
        await drop(queries, seen.action, status === 'withdrawn' ? 'withdraw' : 'refuse', reason);
        if (task) await raiseTask(queries, scope, task);
        return true;
      }),

    attempt: (seen, attempted, grant) =>
      database.write(async (queries) => {
        const { action } = seen;
        const wanted = { businessId, operationId: action.id, purpose: 'approval' } as const;
        const approval = await readGrant(queries, scope, action.id, 'approval');
        if (checkGrant(approval, wanted, clock.nowMs()).kind !== 'allow') return false;
        if (!(await isAsSeen(queries, seen))) return false;
        await moveAction(queries, scope, advance(action, 'approve', clock.nowMs()), 'awaiting_approval');
        await closeApprovalTask(queries, scope, approvalTaskKey(action.id));
        // From here the hold only has to outlast the attempt, even one that a crash cuts off.
        await holdUntil(queries, action, clock.nowMs() + STALE_ATTEMPT_MS);
        return moveAction(queries, scope, attempted, 'authorized', grant);
      }),

    release: async (operationId) =>
      void (await database.write((queries) => releaseHold(queries, scope, operationId, 'approval'))),

    told: (id, how) =>
      database.write(async (queries) => {
        const request = await find(queries, id);
        if (!request || request.told === how || request.told === 'call') return;
        await update(queries, id, { told: how });
        await trace(queries, request.action, `told_by_${how}`);
      }),
  };
}
