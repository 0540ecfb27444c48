import { expect, onTestFinished, test, vi } from 'vitest';
import type { Queries } from '../../src/store/database.js';
import { prepared, preparedWithList } from '../../src/store/prepared.js';
import { openSqlite } from '../../src/store/sqlite.js';

test('a query is built once, and each run binds its own values beside the fixed ones', async () => {
  const database = await openSqlite(':memory:', true);
  onTestFinished(() => database.close());
  const build = vi.fn((queries: Queries, { a, b }: { a: string; b: number | null }) =>
    queries.selectNoFrom(({ val }) => [val(b).as('b'), val('fixed').as('c'), val(a).as('a')]),
  );
  const echo = prepared(build);
  expect((await echo(database, { a: 'one', b: 1 })).rows).toEqual([{ a: 'one', b: 1, c: 'fixed' }]);
  expect((await echo(database, { b: null, a: "'b" })).rows).toEqual([{ a: "'b", b: null, c: 'fixed' }]);
  expect(build).toHaveBeenCalledTimes(1);
});

test('a query with a list is built once for each short length, and a long list is not kept', async () => {
  const database = await openSqlite(':memory:', true);
  onTestFinished(() => database.close());
  const build = vi.fn((queries: Queries, { wanted }, list) =>
    queries.selectNoFrom((is) => is(is.val(wanted), 'in', list).as('found')),
  );
  const holds = preparedWithList(build);
  const found = async (wanted, list) => (await holds(database, { wanted }, list)).rows[0].found;
  expect([await found('b', ['a', 'b']), await found('b', ['c', 'd']), await found('c', ['c'])]).toEqual([1, 0, 1]);
  expect(build).toHaveBeenCalledTimes(2);
  const long = [...'abcdefghijklmnopqrstuvwxyz'];
  expect([await found('z', long), await found('?', long)]).toEqual([1, 0]);
  expect(build).toHaveBeenCalledTimes(4);
});
