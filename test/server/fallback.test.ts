import { expect, test, vi } from 'vitest';
import { outageTwiml } from '../../src/server/outage.js';
import { AFTER_HOURS, startTestServer, type TestServer, type TestServerOptions } from '../support/server.js';
import { parseTwiml } from '../support/twilio-voice.js';
import {
  askedForPerson,
  CALLER,
  clinicsWith,
  FRONT_DESK,
  greeted,
  hearsAudio,
  ON_CALL,
  statusOf,
  textAudio,
} from './fixtures.js';

const REALTIME = { DESKLINE_VOICE: 'realtime', OPENAI_API_KEY: 'unused', OPENAI_BASE_URL: undefined };

const withBrokenVoice = (options: TestServerOptions = {}): Promise<TestServer> =>
  startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths: { local: textAudio('fails') }, ...options });

function breakStore({ desk }: TestServer, how: () => Promise<never>): void {
  for (const method of ['load', 'save', 'unfinished', 'events'] as const) {
    vi.spyOn(desk.store.calls, method).mockImplementation(how);
  }
}
const refuse = (): Promise<never> => Promise.reject(new Error('the database is gone'));

test.each([false, true])(
  'a dropped socket is reconnected from the record, with speech meanwhile (falls through: %s)',
  async (fallsThrough) => {
    const { twilio, desk } = await startTestServer({ twilio: { fallsThrough } });
    const call = await greeted(twilio);
    call.say("I'd like to book a cleaning");
    await call.hears(/What day/);
    call.dropSocket();
    await call.hears(/one moment/);
    await call.hears(/cut off/);
    await call.hears(/What day/);

    const record = await desk.store.calls.load(call.sid);
    expect(record).toMatchObject({ status: 'open', turns: ["I'd like to book a cleaning"] });
    expect(record?.endedAtMs).toBeUndefined();
    expect(await desk.store.inbox.open()).toEqual([]);
  },
);

test.each([
  ["My husband has collapsed and he isn't breathing", ON_CALL],
  ['Can I speak to a person please', FRONT_DESK],
])('a socket that drops just after "%s" still rings staff', async (words, phone) => {
  const { twilio } = await startTestServer({ twilio: { staff: { [phone]: 'accepts' } } });
  const call = await greeted(twilio);
  call.relay.pauseDuring(/try to reach/);
  call.say(words);
  await call.until(() => /try to reach/.test(call.relay.nowPlaying ?? ''));
  call.dropSocket();
  await call.ended;
  expect(call.rings).toMatchObject([{ phone, bridged: true }]);
});

test('after a goodbye the call is hung up, not reconnected', async () => {
  const { twilio, desk } = await startTestServer();
  const call = await greeted(twilio);
  call.say("Nothing, that's all, goodbye");
  await call.ended;
  expect(call.heard.at(-1)).toMatch(/Goodbye/);
  expect(call.sessions).toHaveLength(1);
  expect(await statusOf(desk, call)).toBe('completed');
});

test.each(['fails', 'throws'] as const)('when realtime %s twice, the local voice takes the call', async (fault) => {
  const paths = { realtime: textAudio(fault), local: textAudio() };
  const { twilio } = await startTestServer({ env: REALTIME, paths });
  const call = twilio.call();
  await hearsAudio(call, /automated assistant.*\n.*How can I help/);
  expect([paths.realtime.opened, paths.local.opened]).toEqual([2, 1]);
});

test('with no voice left, the caller gets an apology, staff and then voicemail', async () => {
  const { twilio, desk } = await withBrokenVoice();
  const alert = vi.spyOn(desk.backOffice, 'alert');
  const call = twilio.call();
  await call.hears(/isn't available/);
  await call.leaveMessage(12);
  await call.ended;

  expect(call.sessions).toHaveLength(3);
  expect(call.rings).toMatchObject([{ phone: FRONT_DESK }]);
  expect(await desk.store.calls.load(call.sid)).toMatchObject({ status: 'voicemail', handoffs: [{ rule: 'failure' }] });
  expect(await desk.store.inbox.open()).toMatchObject([
    { kind: 'handoff' },
    { kind: 'voicemail', details: { callback: CALLER, recording: expect.stringContaining('/Recordings/RE') } },
  ]);
  expect(alert.mock.calls.filter(([{ kind }]) => kind === 'voicemail')).toHaveLength(1);
});

test('staff who take a failed call close its task', async () => {
  const { twilio, desk } = await withBrokenVoice({ twilio: { staff: { [FRONT_DESK]: 'accepts' } } });
  const call = twilio.call();
  await call.ended;
  expect(await statusOf(desk, call)).toBe('transferred');
  expect(await desk.store.inbox.open()).toEqual([]);
});

test('after hours nobody is rung, and an empty recording ends the call with no voicemail task', async () => {
  const { twilio, desk } = await withBrokenVoice({ now: AFTER_HOURS });
  const call = twilio.call();
  await call.leaveMessage(0);
  await call.ended;
  expect(call.rings).toEqual([]);
  expect(call.heard.at(-1)).toMatch(/didn't hear a message/);
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'handoff' }]);
});

test('E7: a caller who hangs up mid-voicemail still has their message kept', async () => {
  const { twilio, desk } = await withBrokenVoice({ now: AFTER_HOURS });
  const call = twilio.call();
  await call.leaveMessage(4, { hangUp: true });
  await call.ended;
  expect(await statusOf(desk, call)).toBe('voicemail');
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'handoff' }, { kind: 'voicemail' }]);
});

test('E7: a hang-up at the tone is learned from the status callback', async () => {
  const { twilio, desk } = await withBrokenVoice({ now: AFTER_HOURS });
  const call = twilio.call();
  await call.leaveMessage(0, { hangUp: true });
  await call.ended;
  expect(await statusOf(desk, call)).toBe('hung_up');
  expect(await desk.store.inbox.open()).toMatchObject([{ details: { callback: CALLER } }]);
});

test('O4: a caller past their ceiling goes to voicemail, and no voice is opened', async () => {
  const local = textAudio();
  const env = { DESKLINE_VOICE: 'local', ...clinicsWith({ limits: { caller: { calls: 2 } } }) };
  const { twilio, desk } = await startTestServer({ env, paths: { local } });
  for (const from of [CALLER, CALLER, '+13125550177']) {
    const call = twilio.call({ from });
    await hearsAudio(call, /How can I help/);
    await call.hangUp();
  }
  const third = twilio.call();
  await third.leaveMessage(3);
  await third.ended;
  expect(local.opened).toBe(3);
  expect(third.rings).toEqual([]);
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'voicemail', callId: third.sid }]);
});

test('with a dead database, staff are still rung, screened and put through', async () => {
  const context = await startTestServer({ twilio: { staff: { [FRONT_DESK]: 'accepts' } } });
  breakStore(context, refuse);
  const call = context.twilio.call();
  await call.ended;
  expect(call.rings).toMatchObject([{ bridged: true, heard: [expect.stringMatching(/A caller is waiting.*Press 1/)] }]);
  expect(call.verbs.at(-1)?.name).toBe('Hangup');
});

test('a database that hangs is not waited for, and a message left once it is back is kept', async () => {
  const context = await startTestServer({ now: AFTER_HOURS });
  breakStore(context, () => new Promise(() => {}));
  const call = context.twilio.call();
  await vi.waitFor(() => expect(context.desk.store.calls.unfinished).toHaveBeenCalled());
  context.clock.skip(5000);
  await call.hears(/after the tone/);
  vi.restoreAllMocks();
  await call.leaveMessage(9);
  await call.ended;
  expect(await context.desk.store.inbox.open()).toMatchObject([{ kind: 'voicemail', details: { callback: CALLER } }]);
});

test('when the database dies during a call after hours, on-call staff are rung in case it was urgent', async () => {
  const context = await startTestServer({ now: AFTER_HOURS });
  const call = await greeted(context.twilio);
  breakStore(context, refuse);
  call.dropSocket();
  await call.hears(/after the tone/);
  expect(call.rings.map(({ phone }) => phone)).toEqual([ON_CALL, FRONT_DESK]);
});

test('a socket that fails after a transfer does not ring the same ladder again at once', async () => {
  const { twilio, desk } = await startTestServer({ twilio: { staff: { [FRONT_DESK]: 'busy' } } });
  const spend = desk.store.spend;
  vi.spyOn(desk.store, 'spend').mockImplementationOnce(spend).mockImplementationOnce(refuse);
  const call = await askedForPerson(twilio);
  await call.connected(3);
  expect(call.rings).toHaveLength(1);
});

test('the outage TwiML rings staff and records with the server down', async () => {
  const { twilio, desk, server } = await startTestServer();
  twilio.options.fallbackTwiml = outageTwiml({ ...desk.business, name: 'Smith & <Sons>\u0007' });
  await server.close();
  const call = twilio.call();
  await call.leaveMessage(5, { hangUp: true });
  await call.ended;
  expect(call.heard[0]).toContain('Smith & <Sons>');
  expect(call.rings).toMatchObject([{ phone: FRONT_DESK }]);
});

test('the outage TwiML never rings the line that callers dial', async () => {
  const { business } = (await startTestServer()).desk;
  const verbs = parseTwiml(outageTwiml({ ...business, phone: FRONT_DESK }));
  expect(verbs.map(({ name }) => name)).toEqual(['Say', 'Say', 'Record', 'Hangup']);
});
