import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startTypedCall } from '../../src/channels/terminal.js';
import { openDesks } from '../../src/desk/open.js';
import { readSettings } from '../../src/desk/settings.js';
import { builtInTools as tools } from '../../tools/index.js';
import { CALLER, MONDAY, TO_READ_BACK } from '../support/call.js';
import { fakeClock } from '../support/clock.js';

/** Opens one database again and again, as successive processes would. */
function installation() {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-open-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = readSettings({ DATABASE_URL: join(folder, 'deskline.db') });
  return async (options = {}) => {
    const clock = fakeClock(Date.parse(MONDAY));
    const office = await openDesks(settings, { tools, clock, ...options });
    onTestFinished(() => office.close());
    return { office, clock, desk: office.desks[0] };
  };
}

async function callUpTo(desk, turns) {
  const typed = await startTypedCall(desk, { id: 'CA1', channel: 'local', from: CALLER }, () => {});
  for (const turn of turns) await typed.say(turn);
  await desk.clock.advance(0);
  return typed;
}

test('after a crash, a call that was cut off becomes a task, and its read-back is withdrawn', async () => {
  const open = installation();
  await callUpTo((await open()).desk, TO_READ_BACK);
  const { office, desk } = await open();
  await office.start();
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'abandoned', details: { name: 'Dana Reyes' } }]);
  expect(await desk.store.calls.load('CA1')).toMatchObject({ status: 'interrupted' });
  expect(await desk.store.ledger.ofCall('CA1')).toMatchObject([{ state: 'withdrawn' }]);
});

test('after a crash between the receipt and the confirmation, staff are asked to tell the caller', async () => {
  const open = installation();
  const first = await open();
  const { calls } = first.desk.store;
  const typed = await callUpTo(first.desk, TO_READ_BACK);
  const save = calls.save;
  // Nothing that is saved after the write has ended survives.
  calls.save = async (record) => (record.actions[0].state === 'confirmed' ? undefined : save(record));
  await typed.say('yes');
  const { office, desk } = await open();
  await office.start();
  expect(await desk.store.inbox.open()).toMatchObject([
    { kind: 'callback', summary: expect.stringContaining('Dana Reyes') },
  ]);
});

test('two tools of one name are refused', async () => {
  await expect(installation()({ tools: [...tools, tools[0]] })).rejects.toThrow('Two tools are called find_slots');
});
