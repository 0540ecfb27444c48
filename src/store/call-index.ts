/**
 * Keeps each call's digest, its search terms and its day's sums in step with the call, away from the call's own path.
 * A call's old figures are taken off its day before the new ones are added, so indexing it again changes nothing.
 */
import { setTimeout } from 'node:timers/promises';
import type { SelectQueryBuilder } from 'kysely';
import type { Business } from '../business/business.js';
import { localAt } from '../business/local-time.js';
import { addFigures, type Digest, digestOf, type Figures, isErased, isTest } from '../call/digest.js';
import type { CallRecord } from '../call/record.js';
import type { StoredEvent } from '../call/trace.js';
import { termsOf, wordsOfCall } from './call-terms.js';
import { putTerms } from './call-words.js';
import { readRecord } from './calls.js';
import type { Queries, Scope, Tables } from './database.js';
import { prepared, preparedWithList } from './prepared.js';

/** One transaction's worth, which is as long as a live call can be kept waiting. */
const CALLS_A_BATCH = 25;
/** Live calls' audio waits while a batch is indexed. */
const CALLS_A_CHORE_BATCH = 4;
const BATCHES_A_CHORE = 100;
/** Of the time that a batch took. With less, a busy server's audio falls further behind with each batch. */
const REST_FACTOR = 4;
const MAX_REST_MS = 100;
const PLACES_A_MS = 1024;

type Row = Tables['call_digests'];
type Zoned = Pick<Business, 'timezone'>;

export const firstPlaceAt = (ms: number): number => Math.floor(ms) * PLACES_A_MS;

export const readDigest = ({ outcomes, figures }: Pick<Row, 'outcomes' | 'figures'>): Digest => ({
  outcomes: JSON.parse(outcomes),
  figures: JSON.parse(figures),
});

const loadEvents = prepared((queries, { businessId, callId }: { businessId: string; callId: string }) =>
  queries
    .selectFrom('events')
    .select(['at_ms', 'type', 'data'])
    .where('business_id', '=', businessId)
    .where('call_id', '=', callId)
    .orderBy('seq'),
);

const ownerOfPlace = prepared((queries, { place }: { place: number }) =>
  queries.selectFrom('call_digests').select('business_id').where('place', '=', place),
);

const putDigest = prepared((queries, row: Row) => {
  const { day, outcomes, figures, forgotten } = row;
  return queries
    .insertInto('call_digests')
    .values(row)
    .onConflict((conflict) => conflict.column('place').doUpdateSet({ day, outcomes, figures, forgotten }));
});

async function eventsOf(queries: Queries, { database, businessId }: Scope, callId: string): Promise<StoredEvent[]> {
  const { rows } = await loadEvents(database, { businessId, callId }, queries);
  return rows.map(({ at_ms, type, data }) => Object.assign(JSON.parse(data), { type, callId, atMs: at_ms }));
}

/** Places are shared by all businesses. */
async function freePlace(queries: Queries, { database }: Scope, { startedAtMs }: CallRecord): Promise<number> {
  let place = firstPlaceAt(startedAtMs);
  while ((await ownerOfPlace(database, { place }, queries)).rows.length > 0) place++;
  return place;
}

const figuresOfDay = prepared((queries, { businessId, day }: { businessId: string; day: number }) =>
  queries.selectFrom('call_days').select('figures').where('business_id', '=', businessId).where('day', '=', day),
);

const putDay = prepared((queries, row: Tables['call_days']) =>
  queries
    .insertInto('call_days')
    .values(row)
    .onConflict((conflict) => conflict.columns(['business_id', 'day']).doUpdateSet({ figures: row.figures })),
);

async function addToDays(
  queries: Queries,
  { database, businessId }: Scope,
  changes: Map<number, Figures>,
): Promise<void> {
  for (const [day, change] of changes) {
    if (Object.keys(change).length === 0) continue;
    const [old] = (await figuresOfDay(database, { businessId, day }, queries)).rows;
    const figures = JSON.stringify(addFigures(JSON.parse(old?.figures ?? '{}'), change));
    await putDay(database, { business_id: businessId, day, figures }, queries);
  }
}

const recordsOf = preparedWithList((queries, { businessId }: { businessId: string }, callIds) =>
  queries.selectFrom('calls').select('record').where('business_id', '=', businessId).where('id', 'in', callIds),
);

const digestsOf = preparedWithList((queries, { businessId }: { businessId: string }, callIds) =>
  queries.selectFrom('call_digests').selectAll().where('business_id', '=', businessId).where('call_id', 'in', callIds),
);

/** With no zone, a call stays in the day that it was counted in, or uncounted. */
export async function reindex(
  queries: Queries,
  scope: Scope,
  callIds: readonly string[],
  { timezone, forget }: { timezone?: string; forget?: boolean },
): Promise<void> {
  const { businessId, database } = scope;
  const [{ rows: calls }, { rows: digests }] = await Promise.all([
    recordsOf(database, { businessId }, callIds, queries),
    digestsOf(database, { businessId }, callIds, queries),
  ]);
  const changes = new Map<number, Figures>();
  const change = (day: number | null, figures: Figures, sign: 1 | -1): void => {
    if (day !== null) changes.set(day, addFigures(changes.get(day) ?? {}, figures, sign));
  };
  const terms: [place: number, terms: string[]][] = [];

  for (const record of calls.map(readRecord).sort((a, b) => a.startedAtMs - b.startedAtMs)) {
    const old = digests.find(({ call_id }) => call_id === record.id);
    const before = old && readDigest(old);
    const events = await eventsOf(queries, scope, record.id);
    const mayBeErased = isErased(record) || Boolean(old?.forgotten);
    const isWhole = !mayBeErased && events.some(({ type }) => type === 'said');
    const { outcomes, figures } = digestOf(record, events, mayBeErased || (forget && !isWhole) ? before : undefined);
    const forgotten = Boolean(forget) || mayBeErased;
    const place = old?.place ?? (await freePlace(queries, scope, record));
    const day = old?.day ?? (timezone && !isTest(record) ? localAt(timezone, record.startedAtMs).day : null);
    const digest = { outcomes: JSON.stringify(outcomes), figures: JSON.stringify(figures) };
    const row = { place, business_id: businessId, call_id: record.id, day, ...digest, forgotten: Number(forgotten) };
    await putDigest(database, row, queries);
    change(old?.day ?? null, before?.figures ?? {}, -1);
    change(day, figures, 1);
    terms.push([place, termsOf(forgotten ? [] : wordsOfCall(record, events), ['any', ...outcomes])]);
  }
  for (const [place, each] of terms) await putTerms(queries, scope, place, each);
  await addToDays(queries, scope, changes);
}

type Waiting = { businessId: string; limit: number };
type WaitingCalls = SelectQueryBuilder<Tables, 'calls_to_index', { started_at_ms: number; call_id: string }>;

const waitingCalls = (queries: Queries, { businessId, limit }: Waiting): WaitingCalls =>
  queries
    .selectFrom('calls_to_index')
    .select(['started_at_ms', 'call_id'])
    .where('business_id', '=', businessId)
    .orderBy('started_at_ms', 'desc')
    .limit(limit);

const changedCalls = prepared(waitingCalls);

/** A live call changes at every turn. Once it is in the index, it waits for its end or for a page that shows it. */
const dueCalls = prepared((queries, waiting: Waiting) =>
  waitingCalls(queries, waiting).where(({ not, exists, selectFrom }) =>
    not(
      exists(
        selectFrom('calls')
          .innerJoin('call_digests', (join) =>
            join
              .onRef('call_digests.business_id', '=', 'calls.business_id')
              .onRef('call_digests.call_id', '=', 'calls.id'),
          )
          .select('calls.id')
          .whereRef('calls.business_id', '=', 'calls_to_index.business_id')
          .whereRef('calls.id', '=', 'calls_to_index.call_id')
          .where('calls.status', '=', 'open'),
      ),
    ),
  ),
);

const markIndexed = preparedWithList(
  (queries, { businessId, sinceMs }: { businessId: string; sinceMs: number }, callIds) =>
    queries
      .deleteFrom('calls_to_index')
      .where('business_id', '=', businessId)
      .where('started_at_ms', '>=', sinceMs)
      .where('call_id', 'in', callIds),
);

/** Indexes one batch of the calls that have changed, newest first. False when more are due. */
export async function catchUp(scope: Scope, business: Zoned, batch = CALLS_A_BATCH): Promise<boolean> {
  if (await indexBatch(scope, business, batch, changedCalls)) return true;
  return (await dueCalls(scope.database, { businessId: scope.businessId, limit: 1 })).rows.length === 0;
}

async function indexBatch(scope: Scope, { timezone }: Zoned, batch: number, find: typeof dueCalls): Promise<boolean> {
  const { database, businessId } = scope;
  await database.written();
  if ((await find(database, { businessId, limit: 1 })).rows.length === 0) return true;
  return database.write(
    async (queries) => {
      const { rows } = await find(database, { businessId, limit: batch + 1 }, queries);
      const taken = rows.slice(0, batch);
      const [oldest, callIds] = [taken.at(-1), taken.map(({ call_id }) => call_id)];
      if (!oldest) return true;
      await reindex(queries, scope, callIds, { timezone });
      await markIndexed(database, { businessId, sinceMs: oldest.started_at_ms }, callIds, queries);
      return rows.length <= batch;
    },
    // A batch that a power cut undoes is still waiting afterwards.
    { sync: false },
  );
}

/** The back office's chore. Its rests are on a real timer: they are for the other calls, whatever the clock says. */
export async function indexCalls(scope: Scope, business: Zoned): Promise<void> {
  for (let batches = 0; batches < BATCHES_A_CHORE; batches++) {
    const startMs = performance.now();
    if (await indexBatch(scope, business, CALLS_A_CHORE_BATCH, dueCalls)) return;
    await setTimeout(Math.min(MAX_REST_MS, REST_FACTOR * (performance.now() - startMs)));
  }
}

/** The sums of each local day in the range that had a call. */
export async function figuresByDay(
  { database, businessId }: Scope,
  firstDay: number,
  lastDay: number,
): Promise<Map<number, Figures>> {
  const rows = await database.read
    .selectFrom('call_days')
    .select(['day', 'figures'])
    .where('business_id', '=', businessId)
    .where('day', '>=', firstDay)
    .where('day', '<=', lastDay)
    .execute();
  return new Map(rows.map(({ day, figures }) => [day, JSON.parse(figures)]));
}

export async function storedDigest({ database, businessId }: Scope, callId: string): Promise<Digest | undefined> {
  const row = await database.read
    .selectFrom('call_digests')
    .select(['outcomes', 'figures'])
    .where((is) => is.and({ business_id: businessId, call_id: callId }))
    .executeTakeFirst();
  return row && readDigest(row);
}
