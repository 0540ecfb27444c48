import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Command } from 'commander';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { addDbCommand } from '../../src/cli/db.js';
import { SetupError } from '../../src/desk/settings.js';
import { keepUpload, readUpload } from '../../src/store/customer-imports.js';
import { MIGRATIONS } from '../../src/store/migrations.js';
import { booking, message, SARAH } from '../console/fixtures.js';
import { startConsole, typedCall } from '../support/console.js';
import { NO_POSTGRES, POSTGRES_BIN, postgres, runSql } from '../support/postgres.js';
import { tempPath } from './fixtures.js';

afterEach(() => vi.unstubAllEnvs());

async function db(databaseUrl: string, ...args: string[]): Promise<string> {
  vi.stubEnv('DATABASE_URL', databaseUrl);
  let printed = '';
  const program = new Command().configureOutput({ writeOut: (text) => (printed += text) });
  addDbCommand(program);
  await program.parseAsync(['db', ...args], { from: 'user' });
  return printed;
}

/** A running server that has taken a booking and a message. */
async function inUse(DATABASE_URL: string) {
  const office = await startConsole({ env: { DATABASE_URL } });
  await typedCall(office.desk, SARAH, booking());
  await typedCall(office.desk, SARAH, message());
  await office.owner.read('calls');
  return office;
}

/** Shows that it all arrived, and that new rows can follow the old. */
async function carryOn(DATABASE_URL: string, leftUmbrella = 'Sarah Miller') {
  const office = await startConsole({ env: { DATABASE_URL } });
  expect(await office.owner.read('calls?q=umbrellas')).toContain(leftUmbrella);
  expect(await office.owner.read('inbox')).toContain('umbrella');
  const turns = ['I need to cancel my appointment', 'Sarah Miller', 'March 9th 1984', 'Yes'];
  expect((await typedCall(office.desk, SARAH, turns)).heard.join(' ')).toContain('has been cancelled');
  return office;
}

function releasedFile(): string {
  const path = tempPath();
  const rows = readFileSync(new URL('released/schema-1.sql', import.meta.url), 'utf8');
  new Sqlite(path)
    .exec(`${MIGRATIONS[0]}; ${rows}; pragma application_id = 0x44534b4c; pragma user_version = 1`)
    .close();
  return path;
}

const tablesOf = (url: string) => runSql(url, "select from pg_tables where schemaname = 'public'");

describe('db backup', () => {
  test('of a SQLite file in use is private, and a server runs on it', async () => {
    const [path, file] = [tempPath(), tempPath('backup.db')];
    await inUse(path);
    expect(await db(path, 'backup', file)).toContain(`Backed up to ${file}`);
    expect([readdirSync(dirname(file)), statSync(file).mode & 0o077]).toEqual([['backup.db'], 0]);
    await carryOn(file);
  });

  test('does not upgrade an older file, so it can be taken before an upgrade', async () => {
    const [path, file] = [releasedFile(), tempPath()];
    await db(path, 'backup', file);
    for (const each of [path, file]) expect(new Sqlite(each).pragma('user_version', { simple: true })).toBe(1);
  });

  test('never overwrites, and leaves nothing behind when it fails', async () => {
    const [path, file] = [releasedFile(), tempPath()];
    await expect(db(tempPath(), 'backup', file)).rejects.toThrow('There is no database');
    await expect(db(path, 'backup', join(file, 'inside.db'))).rejects.toThrow("can't be written");
    expect(readdirSync(dirname(file))).toEqual([]);
    writeFileSync(file, 'precious');
    await expect(db(path, 'backup', file)).rejects.toThrow('already exists');
    expect(readFileSync(file, 'utf8')).toBe('precious');
  });

  test('says what is wrong with the name', async () => {
    const path = releasedFile();
    await expect(db(path, 'backup', `${path}-journal`)).rejects.toThrow('and delete it');
    await expect(db(path, 'backup', join(tempPath('backups'), 'a.db'))).rejects.toThrow('backups does not exist');
    await expect(db(path, 'backup', '')).rejects.toThrow('is empty');
  });

  test.for([
    '"postgres://desk:hunter2@127.0.0.1/desk"',
    'DATABASE_URL=postgres://desk:hunter2@127.0.0.1/desk',
    'postgres//desk:hunter2@127.0.0.1/desk',
    'host=127.0.0.1 user=desk password=hunter2',
    'Server=127.0.0.1;Password=hunter2',
  ])('does not take %s for a file, or repeat it', async (url) => {
    for (const command of ['backup', 'copy']) {
      await expect(db(url, command, tempPath())).rejects.toThrow(/^DATABASE_URL (?!.*hunter2)/);
    }
  });

  test.skipIf(NO_POSTGRES)('of PostgreSQL in use restores, and no command line has the password', async () => {
    const [url, restored, file] = [await (await postgres()).empty(), await (await postgres()).empty(), tempPath()];
    await inUse(url);
    const spy = tempPath('pg_dump');
    writeFileSync(spy, `#!/bin/sh\necho "$@" > "$0.args"\nexec ${POSTGRES_BIN}/pg_dump "$@"\n`, { mode: 0o700 });
    vi.stubEnv('PATH', `${dirname(spy)}:${process.env.PATH}`);
    await db(url, 'backup', file);
    expect(readFileSync(`${spy}.args`, 'utf8')).toMatch(/^(?!.*hunter2).*--dbname=postgres:\/\/desk@/);
    expect(statSync(file).mode & 0o077).toBe(0);
    execFileSync(`${POSTGRES_BIN}/pg_restore`, ['--no-owner', '--single-transaction', `--dbname=${restored}`, file]);
    await carryOn(restored);

    vi.stubEnv('PATH', dirname(file));
    await expect(db(url, 'backup', `${file}2`)).rejects.toThrow('pg_dump is not on the PATH');
    expect(existsSync(`${file}2`)).toBe(false);
  });
});

describe.skipIf(NO_POSTGRES)('db copy', () => {
  test('moves calls, bookings, search, uploads and logins, and the desk carries on', async () => {
    const [path, url] = [tempPath(), await (await postgres()).empty()];
    const old = await inUse(path);
    const bytes = Buffer.from([0, 255, 92, 0]);
    const upload = await keepUpload(old.desk.store.scope, bytes);
    await old.server.close();
    const printed = await db(url, 'copy', path);
    expect(printed).toMatch(/^appointments +1$/m);
    expect(printed).not.toContain('hunter2');
    const { desk, url: address } = await carryOn(url);
    expect(await readUpload(desk.store.scope, upload)).toEqual(bytes);
    const page = await fetch(`${address}/console/inbox`, { headers: { cookie: old.owner.cookie }, redirect: 'manual' });
    expect(page.status).toBe(200);
    await expect(db(url, 'copy', path)).rejects.toThrow('already has tables');
  });

  test("takes the first release's file, and leaves it as it was", async () => {
    const [path, url] = [releasedFile(), await (await postgres()).empty()];
    const before = readFileSync(path);
    await db(url, 'copy', path);
    expect(readFileSync(path).equals(before)).toBe(true);
    await carryOn(url, 'Omar Haddad');
  });

  test('copies nothing when a row is refused', async () => {
    const [path, url] = [releasedFile(), await (await postgres()).empty()];
    new Sqlite(path).exec("update appointments set created_at_ms = 'yesterday'").close();
    await expect(db(url, 'copy', path)).rejects.toThrow('invalid input');
    expect(await tablesOf(url)).toEqual([]);
  });

  test('copies nothing while a server is still writing to the file', async () => {
    const [path, url] = [tempPath(), await (await postgres()).empty()];
    const { desk } = await inUse(path);
    const writing = setInterval(() => void desk.store.controls.pause(String(Math.random())), 5);
    await expect(db(url, 'copy', path).finally(() => clearInterval(writing))).rejects.toThrow('Stop the server');
    expect(await tablesOf(url)).toEqual([]);
  });

  test('says which way round it goes', async () => {
    await expect(db(tempPath(), 'copy', releasedFile())).rejects.toThrow('Set DATABASE_URL to the PostgreSQL database');
  });
});

describe('a file that is no source', () => {
  const COPY = 'Give the SQLite file to copy, as in: deskline db copy deskline.db';
  const NOT_OURS = ['@ is not a Deskline database.', 'Set DATABASE_URL to one, or to a new file.'] as const;
  const cutShort = (path: string): void => writeFileSync(path, readFileSync(releasedFile()).subarray(0, 200));

  async function refusals(path: string): Promise<string[]> {
    // The file is refused before PostgreSQL is dialled.
    const copy = await db(`postgres:///desk?host=${dirname(tempPath())}`, 'copy', path).catch((error) => error);
    const backup = await db(path, 'backup', tempPath()).catch((error) => error);
    for (const error of [copy, backup]) expect(error).toBeInstanceOf(SetupError);
    return [copy, backup].map(({ message }) => message.replace(path, '@'));
  }

  test.each<[string, (path: string) => unknown, string, string]>([
    ['missing', () => {}, 'There is no database at @.', 'Take a call first, or set DATABASE_URL.'],
    ['a folder', (path) => mkdirSync(path), '@ is a folder.', 'Set DATABASE_URL to a file inside it.'],
    ['empty', (path) => writeFileSync(path, ''), ...NOT_OURS],
    ['no database', (path) => writeFileSync(path, 'PGDMP'.repeat(200)), ...NOT_OURS],
    ["another program's", (path) => new Sqlite(path).exec('create table recipes (name text)').close(), ...NOT_OURS],
    ['cut short', cutShort, "The database @ can't be opened: database disk image is malformed.", 'Check DATABASE_URL.'],
  ])('%s: copy asks for the SQLite file, and backup for another DATABASE_URL', async (_name, make, fault, advice) => {
    const path = tempPath();
    make(path);
    expect(await refusals(path)).toEqual([`${fault} ${COPY}`, `${fault} ${advice}`]);
  });

  test('a link to itself: copy says that there is no database', async () => {
    const path = tempPath();
    symlinkSync(path, path);
    expect((await refusals(path))[0]).toBe(`There is no database at @. ${COPY}`);
  });

  test('from a newer release: both ask for an upgrade', async () => {
    const path = releasedFile();
    new Sqlite(path).exec('pragma user_version = 999').close();
    const refusal = `@ is from a newer release of Deskline (schema 999; this one reads up to ${MIGRATIONS.length}). Upgrade Deskline.`;
    expect(await refusals(path)).toEqual([refusal, refusal]);
  });
});
