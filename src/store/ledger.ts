import type { Selectable } from 'kysely';
import { type Action, type ActionState, BY_HAND, isByHand } from '../actions/action.js';
import type { Grant } from '../actions/authorize.js';
import type { Ledger } from '../actions/ledger.js';
import { type Queries, type Scope, type Tables, withoutNulls } from './database.js';
import { type Prepared, prepared } from './prepared.js';
import { eventRow, type TraceQueue } from './trace-queue.js';

type Row = Omit<Selectable<Tables['actions']>, 'seq' | 'erased_at_ms' | 'server_id'>;
type StateColumns = Pick<Row, 'state' | 'provider_id' | 'reason' | 'updated_at_ms'>;

export function readAction(row: Row): Action {
  return withoutNulls({
    id: row.id,
    businessId: row.business_id,
    callId: row.call_id,
    tool: row.tool,
    args: JSON.parse(row.args) as Action['args'],
    argsHash: row.args_hash,
    why: row.why,
    summary: row.summary,
    state: row.state,
    providerId: row.provider_id,
    reason: row.reason,
    createdAtMs: row.created_at_ms,
    updatedAtMs: row.updated_at_ms,
  });
}

/** All that a move may change. The arguments are not among it. */
function stateOf(action: Action): StateColumns {
  const { state, providerId = null, reason = null, updatedAtMs } = action;
  return { state, provider_id: providerId, reason, updated_at_ms: updatedAtMs };
}

const insertAction = prepared((queries, row: Row) =>
  queries
    .insertInto('actions')
    .values(row)
    .onConflict((conflict) => conflict.columns(['business_id', 'id']).doNothing()),
);

type Move = StateColumns & {
  businessId: string;
  id: string;
  argsHash: string;
  from: ActionState;
  server_id: number | null;
};

const updateAction = prepared((queries, { businessId, id, argsHash, from, ...state }: Move) =>
  queries
    .updateTable('actions')
    .set(state)
    .where('business_id', '=', businessId)
    .where('id', '=', id)
    .where('args_hash', '=', argsHash)
    .where('state', '=', from),
);

const insertEvent = prepared((queries, row: ReturnType<typeof eventRow>) => queries.insertInto('events').values(row));

const putGrant = prepared((queries, row: Tables['grants']) =>
  queries
    .insertInto('grants')
    .values(row)
    .onConflict((conflict) =>
      conflict
        .columns(['business_id', 'operation_id', 'purpose'])
        .doUpdateSet({ expires_at_ms: row.expires_at_ms, revoked_at_ms: row.revoked_at_ms }),
    ),
);

function checkOwner({ businessId }: Scope, action: Action): void {
  if (action.businessId !== businessId) throw new Error(`Action ${action.id} does not belong to ${businessId}`);
}

async function traceAction(queries: Queries, scope: Scope, action: Action): Promise<void> {
  const { id: actionId, callId, tool, state, args, providerId, reason } = action;
  const event = eventRow(scope, callId, { type: 'action', actionId, tool, state, args, providerId, reason });
  await insertEvent(scope.database, event, queries);
}

/** `Ledger.add`, inside a larger transaction. */
export async function addAction(queries: Queries, scope: Scope, action: Action): Promise<boolean> {
  checkOwner(scope, action);
  const row = {
    business_id: scope.businessId,
    id: action.id,
    call_id: action.callId,
    tool: action.tool,
    args: JSON.stringify(action.args),
    args_hash: action.argsHash,
    why: action.why,
    summary: action.summary,
    created_at_ms: action.createdAtMs,
    ...stateOf(action),
  };
  if (!(await insertAction(scope.database, row, queries)).numAffectedRows) return false;
  await traceAction(queries, scope, action);
  return true;
}

/** `Ledger.move`, inside a larger transaction. */
export async function moveAction(
  queries: Queries,
  scope: Scope,
  action: Action,
  from: ActionState,
  grant?: Grant,
): Promise<boolean> {
  checkOwner(scope, action);
  const server_id = scope.database.peers?.serverId ?? null;
  const move = {
    businessId: scope.businessId,
    id: action.id,
    argsHash: action.argsHash,
    from,
    server_id,
    ...stateOf(action),
  };
  if (!(await updateAction(scope.database, move, queries)).numAffectedRows) return false;
  if (grant) await storeGrant(queries, scope, grant);
  await traceAction(queries, scope, action);
  return true;
}

/** An operation has one grant for each purpose. A new one takes the old one's place. */
export async function storeGrant(
  queries: Queries,
  { database, businessId, clock }: Scope,
  grant: Grant,
): Promise<void> {
  const row = {
    business_id: businessId,
    operation_id: grant.operationId,
    purpose: grant.purpose,
    expires_at_ms: grant.expiresAtMs,
    revoked_at_ms: grant.revoked ? clock.nowMs() : null,
  };
  await putGrant(database, row, queries);
}

export async function readGrant(
  queries: Queries,
  { businessId }: Scope,
  operationId: string,
  purpose: Grant['purpose'],
): Promise<Grant | undefined> {
  const row = await queries
    .selectFrom('grants')
    .selectAll()
    .where((is) => is.and({ business_id: businessId, operation_id: operationId, purpose }))
    .executeTakeFirst();
  return (
    row && { businessId, operationId, purpose, expiresAtMs: row.expires_at_ms, revoked: row.revoked_at_ms !== null }
  );
}

export async function revokeGrants(queries: Queries, { businessId, clock }: Scope, operationId: string): Promise<void> {
  await queries
    .updateTable('grants')
    .set({ revoked_at_ms: clock.nowMs() })
    .where((is) => is.and({ business_id: businessId, operation_id: operationId }))
    .execute();
}

type Search = { businessId: string; value: string };

const actionsBy = (column: 'id' | 'state' | 'call_id'): Prepared<Search, Selectable<Tables['actions']>> =>
  prepared((queries, { businessId, value }: Search) =>
    queries
      .selectFrom('actions')
      .selectAll()
      .where('business_id', '=', businessId)
      .where(column, '=', value)
      .orderBy('seq'),
  );
const ACTIONS_BY = { id: actionsBy('id'), state: actionsBy('state'), call_id: actionsBy('call_id') };

export function storedLedger(scope: Scope, trace: TraceQueue): Ledger {
  const { database, businessId } = scope;

  /** A change is traced after everything that was traced before it. */
  function inOrder(change: (queries: Queries) => Promise<boolean>): Promise<boolean> {
    void trace.flush();
    return database.write(change);
  }

  async function where(column: keyof typeof ACTIONS_BY, value: string): Promise<Action[]> {
    return (await ACTIONS_BY[column](database, { businessId, value })).rows.map(readAction);
  }

  return {
    add: (action) => inOrder((queries) => addAction(queries, scope, action)),
    move: (action, from, grant) => inOrder((queries) => moveAction(queries, scope, action, from, grant)),
    get: async (id) => (await where('id', id))[0],
    inState: (state) => where('state', state),
    async byHand(sinceMs) {
      const rows = await database.read
        .selectFrom('actions')
        .selectAll()
        .where('business_id', '=', businessId)
        .where('erased_at_ms', 'is', null)
        .where('updated_at_ms', '>', sinceMs)
        .where('reason', 'like', `${BY_HAND}%`)
        .execute();
      return rows.map(readAction).filter(isByHand);
    },
    ofCall: (callId) => where('call_id', callId),
    grantFor: (operationId, purpose = 'reconcile') => readGrant(database.read, scope, operationId, purpose),
    revokeGrant: (operationId) => database.write((queries) => revokeGrants(queries, scope, operationId)),
  };
}
