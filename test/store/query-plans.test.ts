import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startTypedCall } from '../../src/channels/terminal.js';
import { openDesks } from '../../src/desk/open.js';
import { readSettings } from '../../src/desk/settings.js';
import { builtInTools as tools } from '../../tools/index.js';
import { CALLER, MONDAY, TO_READ_BACK } from '../support/call.js';
import { fakeClock } from '../support/clock.js';

const GROWING = '(calls|events|actions|tasks|appointments|customers|approval_requests|deliveries|call_digests)';
const READS_ALL = new RegExp(`^SCAN ${GROWING}\\b|^SEARCH ${GROWING} .*\\(business_id=\\?\\)$`);

// SQLite runs on the audio thread, so such a query would hold up every live call a little longer each day.
test("neither a call nor the work between calls reads through a business's whole history", async () => {
  const clock = fakeClock(Date.parse(MONDAY));
  const office = await openDesks(readSettings({ DATABASE_URL: ':memory:' }), { tools, clock });
  onTestFinished(() => office.close());
  const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
  await office.start();
  const [desk] = office.desks;
  const typed = await startTypedCall(desk, { id: 'CA1', channel: 'local', from: CALLER }, () => {});
  for (const turn of [...TO_READ_BACK, 'yes', 'no thanks']) await typed.say(turn);
  await desk.store.calls.unfinished('with_twilio');
  await clock.advance(61_000);
  const [sqlite] = prepare.mock.contexts;
  const queries = prepare.mock.calls.map(([sql]) => sql).filter((sql) => /^(select|update|delete)/.test(sql));
  prepare.mockRestore();

  const partial = sqlite
    .prepare("select name from sqlite_master where type = 'index' and sql like '% where %'")
    .pluck()
    .all();
  const stepsOf = (sql) => sqlite.prepare(`explain query plan ${sql}`).all(Array.from(sql.matchAll(/\?/g), () => null));
  const readsAll = ({ detail }) => READS_ALL.test(detail) && !partial.some((index) => detail.includes(index));
  expect(queries.length).toBeGreaterThan(30);
  expect(queries.filter((sql) => stepsOf(sql).some(readsAll))).toEqual([]);
});
