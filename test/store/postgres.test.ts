import { once } from 'node:events';
import { createServer } from 'node:net';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SetupError } from '../../src/desk/settings.js';
import { checkDatabase } from '../../src/setup/check-database.js';
import type { Queries } from '../../src/store/database.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { forPostgres } from '../../src/store/postgres/schema.js';
import { openSqlite } from '../../src/store/sqlite.js';
import { openStore, type StoreOptions } from '../../src/store/store.js';
import { fakeClock } from '../support/clock.js';
import { NO_POSTGRES, postgres, runSql } from '../support/postgres.js';
import { ANA, authorized, callRecord, slotAt, testStore } from './fixtures.js';

const empty = async (options?: string) => (await postgres()).empty(options);
const migrated = async () => (await postgres()).migrated();
const task = (key: string, summary = key) => ({ key, kind: 'message', callId: 'CA1', summary, details: {} }) as const;

async function refusal(url: string, options?: StoreOptions): Promise<string> {
  const error = await openStore(url, fakeClock(0), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain('hunter2');
  return error.message;
}

const column = async (queries: Queries, text: string): Promise<string[]> =>
  (await sql.raw(text).execute(queries)).rows
    .map((row) => Object.values(Object(row)).join(' '))
    .filter((line) => !/^(call_words|deskline_schema)/.test(line))
    .sort();

test('a migration that has no translation is an error', () => {
  expect(() => forPostgres('create view recent as select 1;')).toThrow('no form for PostgreSQL: create view recent');
});

test('a missing password is named, and its socket is not left to keep the process alive', async () => {
  vi.stubEnv('PGPASSWORD', undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  const asking = (step: number, text: string): Buffer =>
    Buffer.from([0x52, 0, 0, 0, 8 + text.length, 0, 0, 0, step, ...Buffer.from(text)]);
  const login = [asking(10, 'SCRAM-SHA-256\0\0'), asking(11, 'r=nonce,s=c2FsdA==,i=4096')];
  const server = createServer((socket) => socket.on('data', () => socket.write(login.shift() ?? '')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  expect(await refusal(`postgres://desk@127.0.0.1:${server.address().port}/deskline`)).toContain('set PGPASSWORD');
  await once(server.close(), 'close');
});

test('a host and a port are not taken for a folder', async () => {
  expect(await refusal('127.0.0.1:5432/deskline')).toContain('no postgres:// before them');
});

describe.skipIf(NO_POSTGRES)('opening PostgreSQL', () => {
  test("gives SQLite's tables, columns, types, indexes and triggers", async () => {
    const sqlite = await openSqlite(':memory:', true);
    onTestFinished(() => sqlite.close());
    const { read } = (await testStore(await empty())).store.database;
    const columns = await column(
      sqlite.read,
      `select t.name as t, c.name, lower(c.type), iif(c."notnull" or c.pk, 'NO', 'YES')
       from sqlite_master t, pragma_table_info(t.name) c where t.type = 'table'`,
    );
    expect(columns.length).toBeGreaterThan(150);
    expect(
      await column(
        read,
        `select table_name, column_name, case when data_type = 'bigint' then 'integer' when data_type = 'bytea' then 'blob'
           when data_type = 'double precision' then 'real' when collation_name = 'C' then 'text' end, is_nullable
         from information_schema.columns where table_schema = 'public'`,
      ),
    ).toEqual(columns);
    expect(
      await column(
        read,
        `select indexname from pg_indexes where schemaname = 'public' and indexname not in (select conname from pg_constraint)
         union select trigger_name from information_schema.triggers`,
      ),
    ).toEqual(
      await column(
        sqlite.read,
        "select name from sqlite_master where type in ('index', 'trigger') and sql is not null",
      ),
    );
  });

  test('by several servers at once migrates it once', async () => {
    const url = await empty();
    await Promise.all(Array.from({ length: 5 }, () => testStore(url)));
    expect(await runSql(url, 'select version from deskline_schema')).toEqual([{ version: MIGRATIONS.length }]);
  });

  test('upgrades an older schema, with its rows', async () => {
    const url = await empty();
    await runSql(url, `create table deskline_schema as select 1 as version; ${forPostgres(MIGRATIONS[0] ?? '')}`);
    await runSql(url, `insert into calls values ('clinic', 'CA1', 'hung_up', null, 1, 2, 2, 0, 0, 0, '{"id":"CA1"}')`);
    expect(await checkDatabase(url)).toMatchObject([{ status: 'ok' }]);
    expect(await runSql(url, 'select version from deskline_schema')).toEqual([{ version: 1 }]);
    expect(await (await testStore(url)).clinic.calls.load('CA1')).toEqual({ id: 'CA1' });
    expect(await runSql(url, 'select call_id from calls_to_index')).toEqual([{ call_id: 'CA1' }]);
    expect(JSON.stringify(await checkDatabase(url))).not.toContain('hunter2');
  });

  test("refuses a newer schema, another program's tables and another encoding", async () => {
    const [newer, foreign] = [await migrated(), await empty()];
    await runSql(newer, 'update deskline_schema set version = version + 1');
    await runSql(foreign, 'create table recipes (name text)');
    expect(await refusal(newer)).toContain('is from a newer release');
    expect(await refusal(foreign)).toContain('is not a Deskline database');
    const latin = await empty("template template0 encoding 'LATIN1' locale_provider libc");
    expect(await refusal(latin)).toContain('is encoded as LATIN1');
  });

  test('to read creates nothing', async () => {
    const url = await empty();
    expect(await refusal(url, { create: false })).toContain('is empty');
    expect(await runSql(url, "select from pg_tables where schemaname = 'public'")).toEqual([]);
  });

  test('names what is wrong with a URL, and never its password', async () => {
    const url = await empty();
    expect(await refusal(url.replace('hunter2', 'hunter22'))).toContain('password authentication failed');
    expect(await refusal(`${url}x`)).toMatch(/postgres:\/\/127\.0\.0\.1:\d+\/desk\d+x .*does not exist/);
    for (const raw of ['hunter2/x', '1/hunter2', '1?hunter2', '1#hunter2']) {
      expect(await refusal(url.replace(/desk:.*@/, `desk:${raw}@`))).toContain('percent-encoded');
    }
  });
});

describe.skipIf(NO_POSTGRES)('on PostgreSQL', () => {
  test('writes that read first lose nothing to another server', async () => {
    const url = await migrated();
    const stores = await Promise.all([testStore(url), testStore(url), testStore(url)]);
    await runSql(url, "insert into supervisor_thresholds values ('clinic', 0)");
    const addOne = async (queries: Queries) => {
      const { threshold } = await queries.selectFrom('supervisor_thresholds').selectAll().executeTakeFirstOrThrow();
      await queries
        .updateTable('supervisor_thresholds')
        .set({ threshold: threshold + 1 })
        .execute();
    };
    await Promise.all(stores.flatMap(({ store }) => Array.from({ length: 20 }, () => store.database.write(addOne))));
    expect(await runSql(url, 'select threshold from supervisor_thresholds')).toEqual([{ threshold: 60 }]);
  });

  test('a server that freezes inside a write loses it, and the others go on', async () => {
    const url = await migrated();
    const [frozen, other] = [await testStore(url), await testStore(url)];
    const writing = frozen.store.database.write(async (queries) => {
      await queries.insertInto('switches').values({ business_id: 'clinic', paused_by: 'Dana' }).execute();
      await other.clinic.inbox.raise(task('next'));
    });
    await expect(writing).rejects.toThrow('PostgreSQL');
    expect(await frozen.clinic.inbox.open()).toMatchObject([{ key: 'next' }]);
    expect(await frozen.clinic.controls.switches()).toEqual({});
  });

  test("the database itself refuses another tool's overlap", async () => {
    const url = await migrated();
    const { clinic } = await testStore(url);
    await clinic.calendar.perform(authorized('book_appointment', { ...slotAt('09:00', '10:00'), ...ANA }));
    const copy = "create temp table copy as select * from appointments; update copy set id = 'other'";
    await expect(runSql(url, `${copy}; insert into appointments select * from copy`)).rejects.toThrow('slot_taken');
    await runSql(url, `${copy}, status = 'cancelled'; insert into appointments select * from copy`);
    await expect(runSql(url, "update appointments set status = 'booked'")).rejects.toThrow('slot_taken');
  });

  test('a NUL or half a surrogate pair in text is stored, and in JSON exactly', async () => {
    const { clinic } = await testStore(await migrated());
    const odd = 'a\0b\ud83d';
    await clinic.calls.save(callRecord('CA1', { turns: [odd] }));
    expect((await clinic.calls.load('CA1'))?.turns).toEqual([odd]);
    await clinic.inbox.raise({ ...task(odd), details: { text: odd } });
    expect(await clinic.inbox.get(odd)).toMatchObject({ summary: 'a\ufffdb\ufffd', details: { text: odd } });
  });

  test('any number compares with a time, and an empty list matches nothing', async () => {
    const { store, clinic } = await testStore(await migrated());
    await clinic.calendar.perform(authorized('book_appointment', { ...slotAt('09:00', '10:00'), ...ANA }));
    expect(await clinic.calendar.busy({ fromMs: 0.5, toMs: Infinity })).toHaveLength(1);
    expect(await store.database.read.selectFrom('appointments').select('id').where('id', 'in', []).execute()).toEqual(
      [],
    );
  });

  test('a write that swallows an error is not taken for stored, and no error quotes a row', async () => {
    const { store, clinic } = await testStore(await migrated());
    const row = { business_id: 'clinic', phone: ANA.phone, blocked_by: 'Dana', blocked_at_ms: 0 };
    let swallowed: unknown;
    const writing = store.database.write(async (queries) => {
      const insert = queries.insertInto('blocked_numbers').values(row);
      await insert.execute();
      swallowed = await insert.execute().catch((error) => error);
    });
    await expect(writing).rejects.toThrow('rolled the write back');
    expect(swallowed).toMatchObject({ code: '23505' });
    expect(JSON.stringify(swallowed, Object.getOwnPropertyNames(swallowed))).not.toContain(ANA.phone);
    expect(await clinic.controls.blocked()).toEqual([]);
    expect(await clinic.inbox.raise(task('next'))).toMatchObject({ key: 'next' });
  });
});
