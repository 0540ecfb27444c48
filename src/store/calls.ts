import { sql } from 'kysely';
import type { CallRecord } from '../call/record.js';
import type { Calls } from '../call/trace.js';
import type { Scope } from './database.js';
import type { TraceQueue } from './trace-queue.js';

export function readRecord(row: { record: string }): CallRecord {
  return JSON.parse(row.record);
}

export function storedCalls(scope: Scope, trace: TraceQueue): Calls {
  const { database, businessId, clock } = scope;
  const calls = database.read.selectFrom('calls').where('business_id', '=', businessId);
  return {
    trace: (callId, event) => trace.append(scope, callId, event),

    async save(record) {
      const row = {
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
      await database.write(
        (queries) =>
          queries
            .insertInto('calls')
            .values({ business_id: businessId, id: record.id, ...row })
            .onConflict((conflict) => conflict.columns(['business_id', 'id']).doUpdateSet(row))
            .execute(),
        { sync: false },
      );
    },

    async load(callId) {
      await database.written();
      const row = await calls.select('record').where('id', '=', callId).executeTakeFirst();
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

    async unfinished() {
      await database.written();
      const rows = await calls
        .select(['record', 'saved_at_ms'])
        .where('status', 'in', ['open', 'with_twilio'])
        .orderBy('started_at_ms')
        .execute();
      return rows.map((row) => ({ record: readRecord(row), savedAtMs: row.saved_at_ms }));
    },

    async totals({ sinceMs, from, exceptCallId }) {
      await database.written();
      const others = calls.where('started_at_ms', '>=', sinceMs).where('id', '<>', exceptCallId);
      const sums = await (from === undefined ? others : others.where('from_number', from ? '=' : 'is', from))
        .select(({ fn }) => [
          fn.countAll().as('calls'),
          fn.sum('tool_calls').as('toolCalls'),
          fn.sum('writes').as('writes'),
          fn.sum('cost').as('cost'),
          // A call that has not ended counts up to its last save, so one left by a crash stops growing.
          sql`sum(coalesce(ended_at_ms, saved_at_ms) - started_at_ms)`.as('durationMs'),
        ])
        .executeTakeFirstOrThrow();
      return {
        calls: Number(sums.calls),
        toolCalls: Number(sums.toolCalls),
        writes: Number(sums.writes),
        cost: Number(sums.cost),
        minutes: Number(sums.durationMs) / 60_000,
      };
    },
  };
}
