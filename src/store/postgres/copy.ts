/** Moves an installation from SQLite into PostgreSQL, as one transaction. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { type RawBuilder, sql } from 'kysely';
import { SetupError } from '../../desk/settings.js';
import type { Queries } from '../database.js';
import { openSqlite, openToRead, snapshot } from '../sqlite.js';
import { readAddress } from './address.js';
import { migrate, tablesIn } from './migrate.js';
import { maintain } from './open.js';

const ROWS_AN_INSERT = 500;
const BYTES_AN_INSERT = 4 * 2 ** 20;

/** In the order that they were made, so a table comes after those that it refers to. FTS5's own are left out. */
const TABLES =
  "select name from sqlite_master where type = 'table' and name not glob 'call_words_*' and name not glob 'sqlite_*' order by rowid";

function* batches(rows: Iterable<unknown[]>): Generator<unknown[][]> {
  let [batch, bytes]: [unknown[][], number] = [[], 0];
  for (const row of rows) {
    for (const value of row) bytes += typeof value === 'string' || Buffer.isBuffer(value) ? value.length : 0;
    if (batch.push(row) < ROWS_AN_INSERT && bytes < BYTES_AN_INSERT) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function copyTable(source: Sqlite.Database, queries: Queries, name: string): Promise<number> {
  const table = sql.table(name);
  const isWords = name === 'call_words';
  const select = source
    .prepare<[], unknown[]>(`select ${isWords ? 'rowid as place, terms' : '*'} from "${name}"`)
    .raw();
  const columns = select.columns().map((column) => column.name);
  const tuple = (row: unknown[]): RawBuilder<unknown> =>
    isWords ? sql`(${row[0]}, call_stems(${row[1]}))` : sql`(${sql.join(row)})`;

  // What the triggers did when the rows were first written is among the rows.
  await sql`alter table ${table} disable trigger user`.execute(queries);
  for (const batch of batches(select.iterate())) {
    const insert = sql`insert into ${table} (${sql.join(columns.map(sql.ref))}) values ${sql.join(batch.map(tuple))}`;
    await insert.execute(queries);
  }
  await sql`alter table ${table} enable trigger user`.execute(queries);
  await sql`analyze ${table}`.execute(queries);
  if (columns.includes('seq')) {
    await sql`select setval(pg_get_serial_sequence(${name}, 'seq'), max(seq)) from ${table}`.execute(queries);
  }

  const expected = source.prepare(`select count(*) from "${name}"`).pluck().get();
  const copied = (await sql<{ count: number }>`select count(*) from ${table}`.execute(queries)).rows[0]?.count;
  if (copied === undefined || copied !== expected) {
    throw new SetupError(`${name} has ${expected} rows, but ${copied} arrived. Nothing was copied.`);
  }
  return copied;
}

/** The usual advice is about DATABASE_URL, which here names the other database. */
function openSource(path: string): Sqlite.Database {
  const advice = 'Give the SQLite file to copy, as in: deskline db copy deskline.db';
  // Also a path that can't be looked at, for which `openToRead` throws the system's own error.
  if (!existsSync(path)) throw new SetupError(`There is no database at ${path}. ${advice}`);
  return openToRead(path, advice);
}

/** Returns how many rows each table has. The file is only read: an older schema is upgraded in a scratch copy. */
export async function copyToPostgres(path: string, url: string): Promise<Map<string, number>> {
  const address = readAddress(url);
  const original = openSource(path);
  const changes = (): unknown => original.pragma('data_version', { simple: true });
  const folder = mkdtempSync(join(tmpdir(), 'deskline-copy-'));
  let source: Sqlite.Database | undefined;
  try {
    const [before, scratch] = [changes(), join(folder, 'copy.db')];
    await snapshot(original, scratch).catch(({ message }: Error) => {
      throw new SetupError(
        `A scratch copy of ${path} can't be made in ${tmpdir()}: ${message}. Set TMPDIR to a folder with room for one.`,
      );
    });
    await (await openSqlite(scratch, false)).close();
    const upgraded = openToRead(scratch);
    source = upgraded;
    return await maintain(address, async (queries) => {
      if ((await tablesIn(queries)).length > 0) {
        throw new SetupError(
          `${address.name} already has tables. Copy into a new database, before any server starts on it.`,
        );
      }
      await migrate(queries, address);
      const counts = new Map<string, number>();
      for (const name of upgraded.prepare<[], string>(TABLES).pluck().all()) {
        counts.set(name, await copyTable(upgraded, queries, name));
      }
      if (changes() === before) return counts;
      throw new SetupError(`${path} changed meanwhile, so nothing was copied. Stop the server, and try again.`);
    });
  } finally {
    source?.close();
    original.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
