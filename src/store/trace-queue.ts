import type { CompiledQuery, Insertable } from 'kysely';
import type { TraceEvent } from '../call/trace.js';
import type { Database, Scope, Tables } from './database.js';
import { tellObservers } from './event-observers.js';
import { ONE_UNSYNCED_STATEMENT } from './prepared.js';

const BATCH_MS = 200;
const RETRY_MS = 5000;
const ROWS_PER_INSERT = 500;
const MAX_ROWS_OF_A_TURN = 40;
/** How many events are kept in memory while the database refuses them. */
const MAX_WAITING = 50_000;

type EventRow = Insertable<Tables['events']>;

export interface TraceQueue {
  append(scope: Scope, callId: string, event: TraceEvent): void;
  /** Puts what is waiting ahead of every later write. It never rejects: a refused batch is tried again. */
  flush(): Promise<void>;
  /** A last flush, after which nothing is tried again. */
  close(): Promise<void>;
}

export function eventRow({ database, businessId, clock }: Scope, callId: string, event: TraceEvent): EventRow {
  tellObservers(database, callId, event);
  const { type } = event;
  // Cutting the type off the front is much quicker than copying the event without it.
  const [json, front] = [JSON.stringify(event), `{"type":"${type}",`];
  const data = json.startsWith(front) ? `{${json.slice(front.length)}` : JSON.stringify({ ...event, type: undefined });
  return { business_id: businessId, call_id: callId, at_ms: clock.nowMs(), type, data };
}

function compileInsert(database: Database, rows: number): CompiledQuery {
  const blank = { business_id: '', call_id: '', at_ms: 0, type: 'started', data: '' } as const;
  return database.read.insertInto('events').values(new Array(rows).fill(blank)).compile();
}

export function traceQueue(database: Database, onError: (error: unknown) => void): TraceQueue {
  let waiting: EventRow[] = [];
  let writing = Promise.resolve();
  // A real timer: batching is about the disk, whatever time the call's clock keeps.
  let timer: NodeJS.Timeout | undefined;
  let retry: NodeJS.Timeout | undefined;
  let closed = false;

  /** The insert for each number of rows that a turn may leave, since compiling one costs more than running it. */
  const inserts = new Map<number, CompiledQuery>();

  function store(batch: EventRow[]): Promise<unknown> {
    if (batch.length <= MAX_ROWS_OF_A_TURN) {
      const insert = inserts.get(batch.length) ?? compileInsert(database, batch.length);
      inserts.set(batch.length, insert);
      const parameters: unknown[] = [];
      for (const row of batch) parameters.push(row.business_id, row.call_id, row.at_ms, row.type, row.data);
      return database.write((queries) => queries.executeQuery({ ...insert, parameters }), ONE_UNSYNCED_STATEMENT);
    }
    return database.write(
      async (queries) => {
        for (let from = 0; from < batch.length; from += ROWS_PER_INSERT) {
          const rows = batch.slice(from, from + ROWS_PER_INSERT);
          await queries.insertInto('events').values(rows).execute();
        }
      },
      { sync: false },
    );
  }

  function flush(): Promise<void> {
    // Setting a timer again for every turn costs more than letting it find nothing to do.
    timer?.unref();
    if (waiting.length === 0) return writing;
    const batch = waiting;
    waiting = [];
    writing = store(batch).then(
      () => {},
      (error: unknown) => {
        waiting = batch.concat(waiting).slice(-MAX_WAITING);
        // The next call, which would flush them too, may be hours away.
        clearTimeout(retry);
        if (!closed) retry = setTimeout(flush, RETRY_MS).unref();
        onError(error);
      },
    );
    return writing;
  }

  return {
    flush,
    close() {
      closed = true;
      clearTimeout(retry);
      return flush();
    },
    append(scope, callId, event) {
      try {
        waiting.push(eventRow(scope, callId, event));
        timer ??= setTimeout(() => {
          timer = undefined;
          void flush();
        }, BATCH_MS);
        timer.ref();
      } catch (error) {
        onError(error);
      }
    },
  };
}
