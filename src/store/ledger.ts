import type { Selectable } from 'kysely';
import type { Action } from '../actions/action.js';
import type { Ledger } from '../actions/ledger.js';
import { type Queries, type Scope, type Tables, withoutNulls } from './database.js';
import { eventRow, type TraceQueue } from './trace-queue.js';

function readAction(row: Selectable<Tables['actions']>): Action {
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
function stateOf(action: Action): Pick<Tables['actions'], 'state' | 'provider_id' | 'reason' | 'updated_at_ms'> {
  const { state, providerId = null, reason = null, updatedAtMs } = action;
  return { state, provider_id: providerId, reason, updated_at_ms: updatedAtMs };
}

export function storedLedger(scope: Scope, trace: TraceQueue): Ledger {
  const { database, businessId, clock } = scope;
  const actions = database.read.selectFrom('actions').selectAll().where('business_id', '=', businessId).orderBy('seq');

  /** Makes a change and, if it took, traces it: both or neither, and after everything traced before. */
  async function traced(action: Action, change: (queries: Queries) => Promise<boolean>): Promise<boolean> {
    const { id, tool, state, args, providerId, reason } = action;
    if (action.businessId !== businessId) throw new Error(`Action ${id} does not belong to ${businessId}`);
    const event = eventRow(scope, action.callId, {
      type: 'action',
      actionId: id,
      tool,
      state,
      args,
      providerId,
      reason,
    });
    void trace.flush();
    return database.write(async (queries) => {
      const changed = await change(queries);
      if (changed) await queries.insertInto('events').values(event).execute();
      return changed;
    });
  }

  return {
    add: (action) =>
      traced(action, async (queries) => {
        const { numInsertedOrUpdatedRows } = await queries
          .insertInto('actions')
          .values({
            business_id: businessId,
            id: action.id,
            call_id: action.callId,
            tool: action.tool,
            args: JSON.stringify(action.args),
            args_hash: action.argsHash,
            why: action.why,
            summary: action.summary,
            created_at_ms: action.createdAtMs,
            ...stateOf(action),
          })
          .onConflict((conflict) => conflict.columns(['business_id', 'id']).doNothing())
          .executeTakeFirstOrThrow();
        return numInsertedOrUpdatedRows === 1n;
      }),

    move: (action, from, grant) =>
      traced(action, async (queries) => {
        const { numUpdatedRows } = await queries
          .updateTable('actions')
          .set(stateOf(action))
          .where('business_id', '=', businessId)
          .where('id', '=', action.id)
          .where('args_hash', '=', action.argsHash)
          .where('state', '=', from)
          .executeTakeFirstOrThrow();
        if (numUpdatedRows === 0n) return false;
        if (!grant) return true;
        await queries
          .insertInto('grants')
          .values({
            business_id: businessId,
            operation_id: grant.operationId,
            purpose: grant.purpose,
            expires_at_ms: grant.expiresAtMs,
            revoked_at_ms: grant.revoked ? clock.nowMs() : null,
          })
          .execute();
        return true;
      }),

    async get(id) {
      const row = await actions.where('id', '=', id).executeTakeFirst();
      return row && readAction(row);
    },

    inState: async (state) => (await actions.where('state', '=', state).execute()).map(readAction),

    ofCall: async (callId) => (await actions.where('call_id', '=', callId).execute()).map(readAction),

    async grantFor(operationId) {
      const row = await database.read
        .selectFrom('grants')
        .selectAll()
        .where('business_id', '=', businessId)
        .where('operation_id', '=', operationId)
        .executeTakeFirst();
      if (!row) return undefined;
      const revoked = row.revoked_at_ms !== null;
      return { businessId, operationId, purpose: row.purpose, expiresAtMs: row.expires_at_ms, revoked };
    },

    async revokeGrant(operationId) {
      await database.write((queries) =>
        queries
          .updateTable('grants')
          .set({ revoked_at_ms: clock.nowMs() })
          .where('business_id', '=', businessId)
          .where('operation_id', '=', operationId)
          .execute(),
      );
    },
  };
}
