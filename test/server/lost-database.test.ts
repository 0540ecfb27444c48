import { expect, test, vi } from 'vitest';
import { setbacks } from '../../prompts/en.js';
import { NAME_ONLY, toReadBack } from '../cluster/two-servers.js';
import { startLiveCall } from '../support/live-call.js';
import { AFTER_HOURS, startTestServer, type TestServer } from '../support/server.js';
import { CALLER, clinicsWith, greeted, ON_CALL } from './fixtures.js';

const SOON = { timeout: 15_000, interval: 100 };
const EMERGENCY = "My husband can't breathe";
const refuse = (): Promise<never> => Promise.reject(new Error('the database is gone'));
const hang = (): Promise<never> => new Promise(() => {});

/** Returns the function that brings it back. */
function loseDatabase({ desk: { store } }: TestServer, how = refuse): () => void {
  const spies = [
    vi.spyOn(store.scope.database, 'write').mockImplementation(how),
    vi.spyOn(store.calls, 'load').mockImplementation(how),
    vi.spyOn(store.inbox, 'get').mockImplementation(how),
  ];
  return () => {
    for (const spy of spies) spy.mockRestore();
  };
}

test('after hours, a failed booking ends in a voicemail that becomes a task', { timeout: 40_000 }, async () => {
  const office = await startTestServer({ now: AFTER_HOURS, env: clinicsWith(NAME_ONLY) });
  const alert = vi.spyOn(office.desk.backOffice, 'alert');
  const call = await toReadBack(office.twilio.call());
  const mend = loseDatabase(office);
  call.say('Yes please');
  await call.leaveMessage(9);
  await call.ended;
  expect(call.heard).toContain(setbacks.failed(false));
  expect(call.rings).toEqual([]);

  mend();
  await expect.poll(() => alert.mock.calls.map(([{ kind }]) => kind), SOON).toEqual(['voicemail']);
  expect((await office.desk.store.inbox.open()).filter(({ kind }) => kind === 'voicemail')).toMatchObject([
    { details: { callback: CALLER, recording: expect.stringContaining('/Recordings/RE') } },
  ]);
});

test('an emergency leaves the agent while its task and its record still wait for the store', async () => {
  let hanging = false;
  const line = await startLiveCall({
    canTransfer: true,
    wrap: (store) => ({
      ...store,
      inbox: { ...store.inbox, raise: hang },
      calls: { ...store.calls, save: (record) => (hanging ? hang() : store.calls.save(record)) },
    }),
  });
  hanging = true;
  await line.say(EMERGENCY);
  await line.play();
  await line.wait(500);
  expect(line.heard.at(-1)).toMatch(/on-call staff/);
  expect(line.departure).toBe('transfer');
});

test('an emergency is stored while its script plays, for whichever server is asked next', async () => {
  const { twilio, desk } = await startTestServer();
  const call = await greeted(twilio);
  call.relay.pauseDuring(/911/);
  call.say(EMERGENCY);
  await expect
    .poll(() => desk.store.calls.load(call.sid))
    .toMatchObject({ status: 'open', handoffs: [{ rule: 'emergency' }] });
});

test("on-call staff are rung without waiting for an emergency's record", async () => {
  const office = await startTestServer({ twilio: { staff: { [ON_CALL]: 'accepts' } } });
  const call = await greeted(office.twilio);
  vi.spyOn(office.desk.store.calls, 'load').mockImplementationOnce(hang);
  call.say(EMERGENCY);
  await call.ended;
  expect(call.rings).toMatchObject([{ phone: ON_CALL, bridged: true }]);
  expect(office.logLines.join()).not.toContain('A voice webhook stalled');
});

test('and when the stored record has missed the emergency', async () => {
  const { twilio, desk } = await startTestServer({ twilio: { staff: { [ON_CALL]: 'accepts' } } });
  const call = await greeted(twilio);
  const { save } = desk.store.calls;
  vi.spyOn(desk.store.calls, 'save').mockImplementation((record) =>
    record.handoffs.length > 0 ? refuse() : save(record),
  );
  call.say(EMERGENCY);
  await call.until(() => call.rings.length > 0, 'staff');
  expect([call.rings[0]?.phone, call.heard.join(' ').includes('one moment')]).toEqual([ON_CALL, false]);
});

test('a booking that the record missed is not reported to staff as never made', async () => {
  const { twilio, desk } = await startTestServer({ env: clinicsWith(NAME_ONLY) });
  const call = await toReadBack(twilio.call());
  await expect.poll(() => desk.store.calls.load(call.sid)).toMatchObject({ actions: [{ state: 'authorized' }] });
  const save = vi.spyOn(desk.store.calls, 'save').mockImplementation(refuse);
  call.say('Yes please');
  await call.hears(/is booked/);
  await call.hangUp();
  save.mockRestore();
  await desk.finish(call.sid, 'interrupted');
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'callback', summary: expect.stringMatching(/^Done/) }]);
});

test.each([
  ['abandoned', "I'd like to book a cleaning on Thursday at 9 am"],
  ['handoff', 'Can I speak to a person about my crown'],
  ['emergency', EMERGENCY],
])('the words in a kept %s task outlive the record that missed them', { timeout: 40_000 }, async (kind, words) => {
  const office = await startTestServer({ now: AFTER_HOURS });
  const { desk } = office;
  const call = await greeted(office.twilio);
  await expect.poll(async () => (await desk.store.calls.load(call.sid))?.history.length).toBeGreaterThan(0);
  const stale = await desk.store.calls.load(call.sid);
  const mend = loseDatabase(office);
  const heard = call.heard.length;
  call.say(words);
  await call.until(() => call.heard.length > heard, 'a reply');
  await call.hangUp();
  mend();
  const task = async () => (await desk.store.inbox.open()).find((each) => each.kind === kind);
  await expect.poll(task, SOON).toMatchObject({ details: { said: words } });
  const { summary, details } = await task();

  const handoffs = kind === 'abandoned' ? [] : [{ rule: kind === 'handoff' ? 'requested' : kind, reason: 'Older' }];
  await desk.store.calls.save({ ...stale, handoffs });
  await desk.finish(call.sid, 'interrupted');
  expect(await task()).toMatchObject({ summary, details });

  await desk.store.inbox.close((await task()).key);
  await desk.store.calls.save({ ...stale, handoffs });
  await desk.finish(call.sid, 'interrupted');
  expect(await task(), 'once staff have closed it').toBeUndefined();
});

test('a caller who arrives during an outage and leaves no message can still be called back', async () => {
  const office = await startTestServer({ now: AFTER_HOURS });
  const mend = loseDatabase(office);
  const call = office.twilio.call();
  await call.until(() => call.state === 'recording');
  await call.hangUp();
  mend();
  await expect
    .poll(office.desk.store.inbox.open, SOON)
    .toMatchObject([{ kind: 'callback', callId: call.sid, details: { callback: CALLER } }]);
});
