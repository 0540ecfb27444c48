import { existsSync } from 'node:fs';
import { type Expression, type SqlBool, sql } from 'kysely';
import type { Clock } from '../actions/clock.js';
import type { Ledger } from '../actions/ledger.js';
import type { Calendar, Customers } from '../actions/providers.js';
import type { Inbox, Task } from '../actions/task.js';
import type { CallRecord } from '../call/record.js';
import type { Calls } from '../call/trace.js';
import { SetupError } from '../desk/settings.js';
import { builtInCalendar } from '../providers/built-in-calendar.js';
import { type Booking, bookingsAfter } from './appointments.js';
import { readRecord, storedCalls } from './calls.js';
import { type Controls, storedControls } from './controls.js';
import { storedCustomers } from './customers.js';
import type { Database, Scope } from './database.js';
import { type Deliveries, storedDeliveries } from './deliveries.js';
import { acknowledgeTask, openTasks, readTask, storedInbox } from './inbox.js';
import { keptTasks } from './kept-tasks.js';
import { type LastStep, watchLastSteps } from './last-steps.js';
import { storedLedger } from './ledger.js';
import { spend } from './spent-tokens.js';
import { openSqlite } from './sqlite.js';
import { traceQueue } from './trace-queue.js';

/** One business's rows. Nothing here reads or changes another's. */
export interface BusinessStore {
  /** For the parts that keep tables of their own. */
  scope: Scope;
  ledger: Ledger;
  inbox: Inbox;
  calls: Calls;
  customers: Customers;
  calendar: Calendar;
  deliveries: Deliveries;
  controls: Controls;
  /** From this process's memory, so it is known only of a call whose socket was here. */
  lastStepOf(callId: string): LastStep | undefined;
  /** For a task that the inbox has just refused, and that is kept in memory until the database is back. */
  afterStoring(taskKey: string, then: (task: Task) => void): void;
  /** Records who has taken a task on. The first to do so stays. */
  acknowledge(taskKey: string, by: string): Promise<void>;
  /** True once per token. A token is remembered until a day after it expires; checking its expiry is the caller's job. */
  spend(token: string, expiresAtMs: number): Promise<boolean>;
}

/** The whole database. Its own methods reach across businesses, so they are for the operator, not for a call. */
export interface Store {
  database: Database;
  forBusiness(businessId: string): BusinessStore;
  /** Throws a `SetupError` for a prefix that fits several calls. */
  findCall(idOrPrefix: string): Promise<CallRecord | undefined>;
  /** Newest first. */
  recentCalls(limit: number): Promise<CallRecord[]>;
  /** Throws a `SetupError` for a prefix that fits several tasks. */
  findTask(idOrPrefix: string): Promise<Task | undefined>;
  openTasks(): Promise<Task[]>;
  /** The built-in calendar's appointments that are not yet over, soonest first. */
  bookings(): Promise<Booking[]>;
  /** Stores the trace events that are waiting. It never rejects. */
  flush(): Promise<void>;
  /** How many tasks are only in this process's memory. */
  unstoredTasks(): number;
  /** Throws when the database can't be read. */
  ping(): Promise<void>;
  /** Writes what is left of the trace first. */
  close(): Promise<void>;
}

export interface StoreOptions {
  /** False refuses a file that does not exist, or an empty PostgreSQL database. */
  create?: boolean;
  /** Hears of trace events and kept tasks that could not be written, since nobody waits for those. */
  onError?(error: unknown): void;
}

export async function openStore(databaseUrl: string, clock: Clock, options: StoreOptions = {}): Promise<Store> {
  const { create = true, onError = (error) => process.emitWarning(`Something was not stored: ${error}`) } = options;
  const open = isPostgres(databaseUrl) ? (await import('./postgres/open.js')).openPostgres : openSqlite;
  const database = await open(databaseUrl, create);
  const trace = traceQueue(database, onError);
  const tasks = keptTasks(onError);
  const lastStepOf = watchLastSteps(database);
  const calls = database.read.selectFrom('calls').select(['id', 'record']);
  return {
    database,
    forBusiness(businessId) {
      const scope = { database, businessId, clock };
      return {
        scope,
        ledger: storedLedger(scope, trace),
        inbox: tasks.around(storedInbox(scope), scope),
        calls: storedCalls(scope, trace),
        customers: storedCustomers(scope),
        calendar: builtInCalendar(scope),
        deliveries: storedDeliveries(scope),
        controls: storedControls(scope),
        lastStepOf,
        afterStoring: (taskKey, then) => tasks.afterStoring(scope, taskKey, then),
        acknowledge: (taskKey, by) => acknowledgeTask(scope, taskKey, by),
        spend: (token, expiresAtMs) => spend(scope, token, expiresAtMs),
      };
    },
    async findCall(prefix) {
      const rows = await calls.where(idStartsWith(prefix)).orderBy('id').limit(2).execute();
      const row = onlyMatch(rows, prefix, 'call');
      return row && readRecord(row);
    },
    recentCalls: async (limit) =>
      (await calls.orderBy('started_at_ms', 'desc').orderBy('saved_at_ms', 'desc').limit(limit).execute()).map(
        readRecord,
      ),
    async findTask(prefix) {
      const rows = await database.read.selectFrom('tasks').selectAll().where(idStartsWith(prefix)).limit(2).execute();
      const row = onlyMatch(rows, prefix, 'task');
      return row && readTask(row);
    },
    openTasks: () => openTasks(database.read),
    bookings: () => bookingsAfter(database.read, clock.nowMs()),
    flush: trace.flush,
    unstoredTasks: tasks.count,
    ping: async () => void (await database.read.selectFrom('calls').select('id').limit(1).execute()),
    async close() {
      await Promise.all([trace.close(), tasks.close()]);
      await database.close();
    },
  };
}

/** What no file's name looks like. Taken for one, it would be shown, or made, with its password. */
const MISWRITTEN: Record<string, RegExp> = {
  'has quotes or other text around its URL': /:\/\//,
  'has a user and a password, but is not a URL': /:[^:@/\\]*@/,
  'has a host and a port, but no postgres:// before them': /^[\w.-]+:\d{2,5}(?:\/|$)/,
  'is a list of settings': /(?:^|[\s;"'])(?:host|server|dbname|password)=/i,
};

/** False for a path. Any other URL is refused, and never repeated, since it may hold a password. */
export function isPostgres(databaseUrl: string): boolean {
  const scheme = /^([a-z][a-z\d+]+):/i.exec(databaseUrl)?.[1]?.toLowerCase();
  if (scheme?.startsWith('postgres')) return true;
  const mend = 'Set DATABASE_URL to a file path, such as deskline.db, or to a postgres:// URL.';
  if (scheme) throw new SetupError(`A ${scheme}: URL is not supported. ${mend}`);
  const fault = Object.keys(MISWRITTEN).find((name) => MISWRITTEN[name]?.test(databaseUrl));
  if (fault && !existsSync(databaseUrl)) throw new SetupError(`DATABASE_URL ${fault}. ${mend}`);
  return false;
}

/** Unlike LIKE, this has no wildcards and treats case the same in every database. */
function idStartsWith(prefix: string): Expression<SqlBool> {
  return sql`substr(id, 1, ${prefix.length}) = ${prefix} and id >= ${prefix}`;
}

function onlyMatch<Row extends { id: string }>([first, second]: Row[], prefix: string, what: string): Row | undefined {
  if (!prefix) return undefined;
  if (!second || first?.id === prefix) return first;
  throw new SetupError(`More than one ${what} starts with "${prefix}". Give more of its id.`);
}
