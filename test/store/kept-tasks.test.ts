import { expect, test, vi } from 'vitest';
import { openStore } from '../../src/store/store.js';
import { fakeClock } from '../support/clock.js';
import { tempPath, testStore } from './fixtures.js';

const task = (key: string, summary = key) => ({ key, kind: 'emergency', callId: 'CA1', summary, details: {} }) as const;

/** A store whose writes are refused until `mend`. */
async function refusing(path: string, clock = fakeClock(0)) {
  const onError = vi.fn();
  const store = await openStore(path, clock, { onError });
  const { inbox, calls, scope } = store.forBusiness('clinic');
  const write = vi.spyOn(scope.database, 'write').mockRejectedValue(new Error('The disk is full'));
  return { store, inbox, calls, onError, mend: () => write.mockRestore() };
}

test('a refused task is reported as refused, and stored as last worded once the database is back', async () => {
  const { store, inbox, mend } = await refusing(tempPath());
  for (const each of [task('a', 'Pain'), task('a', 'Pain, and a number'), task('closed')]) {
    await expect(inbox.raise(each)).rejects.toThrow('The disk is full');
  }
  await expect(inbox.close('closed')).rejects.toThrow('The disk is full');
  mend();
  await expect.poll(inbox.open, { timeout: 10_000 }).toMatchObject([{ summary: 'Pain, and a number' }]);
  await store.close();
});

test('it is tried again as the store closes, and does not undo what became of it meanwhile', async () => {
  const path = tempPath();
  const { store, inbox, mend } = await refusing(path);
  for (const key of ['dealt with', 'waiting']) await expect(inbox.raise(task(key))).rejects.toThrow();
  const elsewhere = (await testStore(path)).clinic.inbox;
  await elsewhere.raise(task('dealt with'));
  await elsewhere.close('dealt with');
  mend();
  await store.close();
  expect(await elsewhere.open()).toMatchObject([{ key: 'waiting' }]);
});

test("it gives its details to another server's wording that lacks them", async () => {
  const path = tempPath();
  const { store, inbox, mend } = await refusing(path);
  await expect(inbox.raise({ ...task('a'), details: { callback: '+13125550142' } })).rejects.toThrow();
  const elsewhere = (await testStore(path)).clinic.inbox;
  await elsewhere.raise({ ...task('a', 'Newer'), details: { recording: 'RE1' } });
  mend();
  await store.close();
  expect(await elsewhere.open()).toMatchObject([
    { summary: 'Newer', details: { callback: '+13125550142', recording: 'RE1' } },
  ]);
});

test('those that a stop loses are reported by their call, without what the caller said', async () => {
  const { store, inbox, onError } = await refusing(tempPath());
  await expect(inbox.raise(task('a', 'Chest pain'))).rejects.toThrow();
  await store.close();
  expect(onError.mock.calls).toEqual([
    [new Error('The database never took these tasks, which are lost: emergency of call CA1')],
  ]);
});

test('a refused trace is stored once the database is back, though nothing more is traced', async () => {
  const { store, calls, onError, mend } = await refusing(tempPath());
  calls.trace('CA1', { type: 'telephony', detail: 'Offering voicemail.' });
  await expect.poll(() => onError).toHaveBeenCalled();
  mend();
  const stored = () => store.database.read.selectFrom('events').select('type').execute();
  await expect.poll(stored, { timeout: 15_000 }).toEqual([{ type: 'telephony' }]);
  await store.close();
});
