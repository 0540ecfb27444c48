import { statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { CompiledQuery, type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import { LRUCache } from 'lru-cache';
import { SetupError } from '../desk/settings.js';
import type { Database, Tables } from './database.js';
import { MIGRATIONS } from './migrations.js';
import type { WriteOptions } from './prepared.js';

/** "DSKL", in the file's header. */
const APPLICATION_ID = 0x44534b4c;
const BUSY_TIMEOUT_MS = 5000;
const OPEN_TRIES = 3;
const MAX_STATEMENTS = 400;
const BEGIN = CompiledQuery.raw('begin immediate');

let lastTurn: Promise<unknown> = Promise.resolve();

/** SQLite waits for a lock by blocking the thread, so the connections of one process must take turns to write. */
function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

/** A deferred transaction that reads and then writes fails at once when another process has written meanwhile. */
class LockingDriver extends SqliteDriver {
  constructor(private readonly sqlite: Sqlite.Database) {
    // Preparing a statement costs more than running it, and the store has few distinct ones.
    const statements = new LRUCache<string, Sqlite.Statement>({
      max: MAX_STATEMENTS,
      memoMethod: (sql) => sqlite.prepare(sql),
    });
    super({ database: { prepare: (sql) => statements.get(sql) ?? statements.memo(sql), close: () => sqlite.close() } });
  }

  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(BEGIN);
  }

  /** On a full disk SQLite rolls back by itself, and a second rollback would hide that error. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.sqlite.inTransaction) await super.rollbackTransaction(connection);
  }
}

export async function openSqlite(path: string, create: boolean): Promise<Database> {
  const sqlite = await connect(path === ':memory:' ? path : resolve(path), create);
  const dialect = new SqliteDialect({ database: sqlite });
  dialect.createDriver = () => new LockingDriver(sqlite);
  const read = new Kysely<Tables>({ dialect });
  let syncing = true;
  return {
    kind: 'sqlite',
    read,
    write: (work, { sync, single }: WriteOptions = { sync: true }) =>
      inTurn(() => {
        if (sync !== syncing && !sqlite.memory) sqlite.exec(`pragma synchronous = ${sync ? 'full' : 'normal'}`);
        syncing = sync;
        return single ? work(read) : read.transaction().execute(work);
      }),
    written: () => inTurn(() => {}),
    dropOldPages: () => inTurn(() => void sqlite.pragma('wal_checkpoint(truncate)')),
    close: () => inTurn(() => void sqlite.close()),
  };
}

/**
 * The file as it is, with no migration. Throws a `SetupError` unless it is a Deskline database.
 * `advice` says how to name another file, when DATABASE_URL is not what named this one.
 */
export function openToRead(path: string, advice?: string): Sqlite.Database {
  prepareFile(path, false, advice);
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
    if (versionOf(sqlite, path, advice) === 0) throw notOurs(path, advice);
    return sqlite;
  } catch (error) {
    sqlite?.close();
    throw explained(error, path, advice);
  }
}

/** All in one step, since a copy in several starts again whenever another process writes. */
export async function snapshot(sqlite: Sqlite.Database, file: string): Promise<void> {
  await sqlite.backup(file, { progress: () => 2 ** 31 - 1 });
}

function explained(error: unknown, path: string, advice?: string): SetupError {
  if (error instanceof SetupError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'SQLITE_NOTADB') return notOurs(path, advice);
  const mend =
    code === 'SQLITE_FULL' || code === 'ENOSPC' ? 'Make room on its disk.' : (advice ?? 'Check DATABASE_URL.');
  return new SetupError(`The database ${path} can't be opened: ${message}. ${mend}`);
}

async function connect(path: string, create: boolean): Promise<Sqlite.Database> {
  for (let tries = 1; ; tries++) {
    try {
      if (path !== ':memory:') prepareFile(path, create);
      return await inTurn(() => openAndMigrate(path));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Two processes that meet on a new file can each be refused without SQLite's own wait.
      if ((code === 'EEXIST' || code?.startsWith('SQLITE_BUSY')) && tries < OPEN_TRIES) await setTimeout(50 * tries);
      else throw explained(error, path);
    }
  }
}

function prepareFile(path: string, create: boolean, advice?: string): void {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) {
    throw new SetupError(`${path} is a folder. ${advice ?? 'Set DATABASE_URL to a file inside it.'}`);
  }
  if (found) return;
  if (!create) {
    throw new SetupError(`There is no database at ${path}. ${advice ?? 'Take a call first, or set DATABASE_URL.'}`);
  }
  if (!statSync(dirname(path), { throwIfNoEntry: false })) {
    throw new SetupError(`The folder ${dirname(path)} does not exist. Create it, or change DATABASE_URL.`);
  }
  // It will hold callers' words and birth dates.
  writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
}

function openAndMigrate(path: string): Sqlite.Database {
  const sqlite = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    // Nothing is changed, not even the journal mode, until the file is known to be ours.
    const version = sqlite.transaction(() => versionOf(sqlite, path))();
    sqlite.pragma('journal_mode = wal');
    sqlite.pragma('synchronous = full');
    sqlite.pragma('foreign_keys = on');
    // Otherwise an erased caller's words would stay in the file's free pages.
    sqlite.pragma('secure_delete = on');
    if (version < MIGRATIONS.length) sqlite.transaction(() => migrate(sqlite, path)).immediate();
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/** The version is read again under the write lock, since another process may have migrated first. */
function migrate(sqlite: Sqlite.Database, path: string): void {
  for (const migration of MIGRATIONS.slice(versionOf(sqlite, path))) sqlite.exec(migration);
  sqlite.pragma(`application_id = ${APPLICATION_ID}`);
  sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
}

function versionOf(sqlite: Sqlite.Database, path: string, advice?: string): number {
  if (sqlite.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    if (sqlite.prepare('select 1 from sqlite_master').get()) throw notOurs(path, advice);
    return 0;
  }
  const version = Number(sqlite.pragma('user_version', { simple: true }));
  if (version <= MIGRATIONS.length) return version;
  throw new SetupError(
    `${path} is from a newer release of Deskline (schema ${version}; this one reads up to ${MIGRATIONS.length}). ` +
      'Upgrade Deskline.',
  );
}

function notOurs(path: string, advice = 'Set DATABASE_URL to one, or to a new file.'): SetupError {
  return new SetupError(`${path} is not a Deskline database. ${advice}`);
}
