import { randomBytes } from 'node:crypto';
import type { Insertable, Selectable, UpdateResult } from 'kysely';
import { type Inbox, type NewTask, TASK_KINDS, type Task, type TaskKind } from '../actions/task.js';
import { type Queries, type Scope, type Tables, withoutNulls } from './database.js';
import { type Prepared, prepared } from './prepared.js';

export function readTask(row: Selectable<Tables['tasks']>): Task {
  return withoutNulls({
    id: row.id,
    businessId: row.business_id,
    key: row.key,
    kind: row.kind,
    callId: row.call_id,
    summary: row.summary,
    details: JSON.parse(row.details) as Task['details'],
    status: row.status,
    acknowledgedBy: row.acknowledged_by,
    createdAtMs: row.created_at_ms,
    updatedAtMs: row.updated_at_ms,
  });
}

/** Every business's open tasks, or one's, in the order of a morning's work. */
export async function openTasks(queries: Queries, businessId?: string, kind?: TaskKind): Promise<Task[]> {
  let open = queries.selectFrom('tasks').selectAll().where('status', '=', 'open').orderBy('seq');
  if (businessId !== undefined) open = open.where('business_id', '=', businessId);
  const rows = await (kind ? open.where('kind', '=', kind) : open).execute();
  return rows.map(readTask).sort((a, b) => TASK_KINDS.indexOf(a.kind) - TASK_KINDS.indexOf(b.kind));
}

const taskByKey = prepared((queries, { businessId, key }: { businessId: string; key: string }) =>
  queries.selectFrom('tasks').selectAll().where('business_id', '=', businessId).where('key', '=', key),
);

const putTask = prepared((queries, task: Insertable<Tables['tasks']>) => {
  const { business_id, id, key, created_at_ms, ...changing } = task;
  return queries
    .insertInto('tasks')
    .values(task)
    .onConflict((conflict) => conflict.columns(['business_id', 'key']).doUpdateSet(changing))
    .returningAll();
});

export async function findTask(
  queries: Queries,
  { database, businessId }: Scope,
  key: string,
): Promise<Task | undefined> {
  const [row] = (await taskByKey(database, { businessId, key }, queries)).rows;
  return row && readTask(row);
}

/** `Inbox.raise`, inside a larger transaction. */
export async function raiseTask(queries: Queries, scope: Scope, task: NewTask): Promise<Task> {
  const { database, businessId, clock } = scope;
  const before = await findTask(queries, scope, task.key);
  // More details don't undo an acknowledgement. Reopening does, and so does becoming another kind.
  const carriesOn = before?.status === 'open' && before.kind === task.kind;
  const row = {
    business_id: businessId,
    id: randomBytes(6).toString('hex'),
    key: task.key,
    created_at_ms: clock.nowMs(),
    kind: task.kind,
    call_id: task.callId,
    summary: task.summary,
    details: JSON.stringify(task.details),
    status: 'open' as const,
    acknowledged_by: (carriesOn && before.acknowledgedBy) || null,
    updated_at_ms: clock.nowMs(),
  };
  const [stored] = (await putTask(database, row, queries)).rows;
  if (!stored) throw new Error(`The task ${task.key} was not stored.`);
  return readTask(stored);
}

type Closing = { businessId: string; key: string; nowMs: number };

const closing = (isApproval: '=' | '<>'): Prepared<Closing, UpdateResult> =>
  prepared((queries, { businessId, key, nowMs }: Closing) =>
    queries
      .updateTable('tasks')
      .set({ status: 'done', updated_at_ms: nowMs })
      .where('business_id', '=', businessId)
      .where('key', '=', key)
      .where('status', '=', 'open')
      .where('kind', isApproval, 'approval'),
  );
const [closeApproval, closeOther] = [closing('='), closing('<>')];

/** For the transaction that ends the request. Nothing else closes it, so no request waits where staff can't see it. */
export async function closeApprovalTask(queries: Queries, scope: Scope, key: string): Promise<void> {
  await closeApproval(scope.database, { businessId: scope.businessId, key, nowMs: scope.clock.nowMs() }, queries);
}

/** `Inbox.close`, inside a larger transaction. */
export async function closeTask(queries: Queries, { database, businessId, clock }: Scope, key: string): Promise<void> {
  await closeOther(database, { businessId, key, nowMs: clock.nowMs() }, queries);
}

export function storedInbox(scope: Scope): Inbox {
  const { database, businessId } = scope;
  return {
    raise: (task) => database.write((queries) => raiseTask(queries, scope, task)),
    close: (key) => database.write((queries) => closeTask(queries, scope, key)),
    get: (key) => findTask(database.read, scope, key),
    open: (only) => openTasks(database.read, businessId, only?.kind),
  };
}

export async function acknowledgeTask({ database, businessId, clock }: Scope, key: string, by: string): Promise<void> {
  await database.write((queries) =>
    queries
      .updateTable('tasks')
      .set({ acknowledged_by: by, updated_at_ms: clock.nowMs() })
      .where('business_id', '=', businessId)
      .where('key', '=', key)
      .where('acknowledged_by', 'is', null)
      .execute(),
  );
}
