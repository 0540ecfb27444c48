import { type Insertable, type SelectQueryBuilder, sql } from 'kysely';
import type { CallRecord } from '../call/record.js';
import type { Calls } from '../call/trace.js';
import type { Queries, Scope, Tables } from './database.js';
import { ONE_UNSYNCED_STATEMENT, prepared, preparedWithList } from './prepared.js';
import type { TraceQueue } from './trace-queue.js';

export function readRecord(row: { record: string }): CallRecord {
  return JSON.parse(row.record);
}

const saveCall = prepared((queries, call: Insertable<Tables['calls']>) => {
  // Who called and when are fixed at the first save. Setting them again would rewrite four indexes at every turn.
  const { business_id, id, from_number, started_at_ms, ...changing } = call;
  return queries
    .insertInto('calls')
    .values(call)
    .onConflict((conflict) =>
      conflict
        .columns(['business_id', 'id'])
        .doUpdateSet(Object.fromEntries(Object.keys(changing).map((name) => [name, sql.ref(`excluded.${name}`)]))),
    );
});

const loadCall = prepared((queries, { businessId, callId }: { businessId: string; callId: string }) =>
  queries.selectFrom('calls').select('record').where('business_id', '=', businessId).where('id', '=', callId),
);

/** Unordered: to save itself a sort, SQLite would read all the business's calls by their start. */
const callsWithStatus = preparedWithList((queries, { businessId }: { businessId: string }, statuses) =>
  queries
    .selectFrom('calls')
    .select(['record', 'saved_at_ms'])
    .where('business_id', '=', businessId)
    .where('status', 'in', statuses as CallRecord['status'][]),
);

type Sums = SelectQueryBuilder<
  Tables,
  'calls',
  Record<'calls' | 'toolCalls' | 'writes' | 'cost' | 'durationMs', unknown>
>;
type Filter = Parameters<Calls['totals']>[0] & { businessId: string };

function sumCalls(queries: Queries, { businessId, sinceMs, exceptCallId }: Filter): Sums {
  return queries
    .selectFrom('calls')
    .where('business_id', '=', businessId)
    .where('started_at_ms', '>=', sinceMs)
    .where('id', '<>', exceptCallId)
    .select(({ fn }) => [
      fn.countAll().as('calls'),
      fn.sum('tool_calls').as('toolCalls'),
      fn.sum('writes').as('writes'),
      fn.sum('cost').as('cost'),
      // A call that has not ended counts up to its last save, so one left by a crash stops growing.
      sql`sum(coalesce(ended_at_ms, saved_at_ms) - started_at_ms)`.as('durationMs'),
    ]);
}

const SUMS = {
  all: prepared(sumCalls),
  withheld: prepared((queries, filter: Filter) => sumCalls(queries, filter).where('from_number', 'is', null)),
  oneNumber: prepared((queries, filter: Filter) =>
    sumCalls(queries, filter).where('from_number', '=', filter.from ?? ''),
  ),
};

export function storedCalls(scope: Scope, trace: TraceQueue): Calls {
  const { database, businessId, clock } = scope;
  return {
    trace: (callId, event) => trace.append(scope, callId, event),

    async save(record) {
      const row = {
        business_id: businessId,
        id: record.id,
        status: record.status,
        from_number: record.from ?? null,
        started_at_ms: record.startedAtMs,
        ended_at_ms: record.endedAtMs ?? null,
        saved_at_ms: clock.nowMs(),
        tool_calls: record.usage.toolCalls,
        writes: record.usage.writes,
        cost: record.usage.cost,
        record: JSON.stringify(record),
      };
      void trace.flush();
      await database.write((queries) => saveCall(database, row, queries), ONE_UNSYNCED_STATEMENT);
    },

    async load(callId) {
      await database.written();
      const [row] = (await loadCall(database, { businessId, callId })).rows;
      return row && readRecord(row);
    },

    async events(callId) {
      await trace.flush();
      const rows = await database.read
        .selectFrom('events')
        .select(['at_ms', 'type', 'data'])
        .where('business_id', '=', businessId)
        .where('call_id', '=', callId)
        .orderBy('seq')
        .execute();
      return rows.map(({ at_ms, type, data }) => ({ type, callId, atMs: at_ms, ...JSON.parse(data) }));
    },

    async unfinished(only) {
      await database.written();
      const { rows } = await callsWithStatus(database, { businessId }, only ? [only] : ['open', 'with_twilio']);
      return rows
        .map((row) => ({ record: readRecord(row), savedAtMs: row.saved_at_ms }))
        .sort((a, b) => a.record.startedAtMs - b.record.startedAtMs);
    },

    async totals({ sinceMs, from, exceptCallId }) {
      await database.written();
      const sum = from === undefined ? SUMS.all : from ? SUMS.oneNumber : SUMS.withheld;
      const [sums] = (await sum(database, { businessId, sinceMs, from, exceptCallId })).rows;
      return {
        calls: Number(sums?.calls),
        toolCalls: Number(sums?.toolCalls),
        writes: Number(sums?.writes),
        cost: Number(sums?.cost),
        minutes: Number(sums?.durationMs) / 60_000,
      };
    },
  };
}
