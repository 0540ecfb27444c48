import { expect, test, vi } from 'vitest';
import { readSettings } from '../../src/desk/settings.js';
import { watchDatabase, watchReadiness } from '../../src/server/readiness.js';
import { fakeClock } from '../support/clock.js';
import { BOOKING, eventually, startRealtimeCall } from '../support/realtime-call.js';
import { startTestServer, type TestServer } from '../support/server.js';
import { CALLER, clinicsWith, greeted, hearsAudio, speak, textAudio } from './fixtures.js';

const TOKEN = 'a-long-token-for-the-metrics';
const env = { DESKLINE_METRICS_TOKEN: TOKEN };

async function readiness({ server }: TestServer): Promise<object> {
  const response = await fetch(`${server.url}/readyz`);
  return { status: response.status, ...((await response.json()) as object) };
}

const scrape = (url: string, authorization = `Bearer ${TOKEN}`): Promise<Response> =>
  fetch(`${url}/metrics`, { headers: { authorization } });

async function samples(url: string): Promise<Record<string, number>> {
  const rows = (await (await scrape(url)).text()).split('\n').filter((row) => /^\w/.test(row));
  return Object.fromEntries(rows.map((row) => [row.replace(/^deskline_| \S+$/g, ''), Number(row.split(' ').at(-1))]));
}

/** Until the function that it returns is called. */
function loseDatabase({ desk }: TestServer): () => void {
  const executor = desk.store.scope.database.read.getExecutor();
  const query = vi.spyOn(executor, 'executeQuery').mockRejectedValue(new Error('connection lost'));
  return () => query.mockRestore();
}

test('a server is ready until it drains', async () => {
  const context = await startTestServer();
  expect(await readiness(context)).toEqual({ status: 200, ready: true, database: true, voice: true, serving: true });
  await context.server.drain();
  expect(await readiness(context)).toMatchObject({ status: 503, ready: false, serving: false });
});

test('a lost database makes it unready but not unhealthy, and the last counts stand', async () => {
  const context = await startTestServer({ env });
  const { server, desk, clock } = context;
  await desk.store.inbox.raise({ key: 'emergency:1', kind: 'emergency', callId: '1', summary: '', details: {} });
  await samples(server.url);
  const restore = loseDatabase(context);
  clock.skip(1000);
  expect(await readiness(context)).toMatchObject({ status: 503, database: false, voice: true });
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(await samples(server.url)).toMatchObject({
    'ready{check="database"}': 0,
    'open_emergencies{acknowledged="false"}': 1,
  });
  restore();
  clock.skip(1000);
  expect(await readiness(context)).toMatchObject({ status: 200 });
});

test('a full disk, which still reads, shows as a failure for each caller who is turned away', async () => {
  const context = await startTestServer({ env });
  const { server, desk, twilio } = context;
  const write = vi.spyOn(desk.store.scope.database, 'write').mockRejectedValue(new Error('database or disk is full'));
  const answer = await twilio.post('/twilio/voice', { CallSid: 'CA1', From: CALLER });
  expect(await answer.text()).not.toContain('<Connect');
  expect(await readiness(context)).toMatchObject({ status: 200 });
  expect(await samples(server.url)).toMatchObject({ 'failures_total{part="store"}': 1 });
  write.mockRestore();
});

test('a socket whose call can not be set up shows as a failure', async () => {
  const { server, desk, twilio } = await startTestServer({ env });
  vi.spyOn(desk, 'connect').mockRejectedValueOnce(new Error('a fault'));
  await greeted(twilio);
  expect(await samples(server.url)).toMatchObject({ 'failures_total{part="core"}': 1 });
});

test('a database that hangs is asked once, however many ask, and counts as down', async () => {
  const clock = fakeClock(0);
  const ping = vi.fn(() => new Promise<void>(() => {}));
  const board = { clock, database: {}, phase: 'serving' };
  const check = watchReadiness(board, watchDatabase(board, { ping }));
  for (let round = 0; round < 2; round++) {
    const answers = Promise.all([check(), check()]);
    await clock.advance(2000);
    expect(await answers).toMatchObject([{ database: false }, { database: false }]);
  }
  expect(ping).toHaveBeenCalledTimes(1);
});

test.each(['a caller is heard', 'a minute passes'])(
  'a voice that fails three calls is unready until %s',
  async (end) => {
    const local = textAudio('fails');
    const context = await startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths: { local } });
    for (const status of [200, 200, 503]) {
      const call = context.twilio.call();
      await call.until(() => call.state === 'recording');
      await call.hangUp();
      expect(await readiness(context)).toMatchObject({ status, voice: status === 200 });
    }
    if (end === 'a minute passes') context.clock.skip(60_001);
    else {
      local.fault = undefined;
      const call = context.twilio.call();
      await hearsAudio(call, /How can I help/);
      speak(call, 'Where can I park?');
      await hearsAudio(call, /free parking/);
    }
    expect(await readiness(context)).toMatchObject({ status: 200 });
  },
);

test('metrics are for whoever has the token, and with no token for nobody', async () => {
  const { url } = (await startTestServer({ env })).server;
  for (const wrong of ['', 'Bearer', `Bearer ${TOKEN}x`, TOKEN]) expect((await scrape(url, wrong)).status).toBe(401);
  expect((await scrape(url)).headers.get('content-type')).toMatch(/^text\/plain; version=0.0.4/);
  expect((await scrape((await startTestServer()).server.url)).status).toBe(404);
  expect(() => readSettings({ DESKLINE_METRICS_TOKEN: 'short' })).toThrow(/16 or more/);
});

test('metrics count calls, endings, handoffs, actions and open emergencies, and name nobody', async () => {
  const business = clinicsWith({ intake: ['name'], optional: [] });
  const { twilio, server, desk } = await startTestServer({ env: { ...env, ...business } });
  const booking = await greeted(twilio);
  booking.say("I'd like to book a cleaning on Thursday at 9 am");
  await booking.hears(/name/);
  booking.say('Dana Whitfield');
  await booking.hears(/Shall I book/);
  booking.say('Yes please');
  await booking.hears(/is booked/);
  expect(await samples(server.url)).toMatchObject({
    calls_live: 1,
    calls_connecting: 0,
    calls_max: 500,
    'failures_total{part="store"}': 0,
    reply_delay_seconds_count: 3,
    'actions_total{tool="book_appointment",state="confirmed"}': 1,
    nodejs_eventloop_lag_p99_seconds: expect.any(Number),
  });
  await booking.hangUp();

  const urgent = await greeted(twilio);
  urgent.say('My husband is not breathing');
  await urgent.until(() => urgent.rings.length > 0);
  await urgent.hangUp();
  const [booked] = await desk.store.ledger.ofCall(booking.sid);
  await desk.store.ledger.add({ ...booked, id: 'lost', state: 'unknown' });
  expect(await samples(server.url)).toMatchObject({
    calls_live: 0,
    'calls_total{channel="relay"}': 2,
    'call_endings_total{status="hung_up"}': 2,
    'handoffs_total{rule="emergency"}': 1,
    'open_emergencies{acknowledged="false"}': 1,
    'open_emergencies{acknowledged="true"}': 0,
    unknown_outcomes: 1,
  });
  const text = await (await scrape(server.url)).text();
  for (const detail of [CALLER, 'Whitfield', booking.sid, 'breathing']) expect(text).not.toContain(detail);
});

test("a model's held sentences and its cost are counted", async () => {
  const [[greeting, request]] = BOOKING;
  const call = await startRealtimeCall({ [request]: [{ say: ['You are all booked.'] }] }, { env });
  const { url } = call.phone.account.options;
  await call.answer(greeting, request);
  await eventually(async () => expect((await samples(url)).held_sentences_total).toBeGreaterThan(0));
  const { usage } = await call.end();
  expect(usage.cost).toBeGreaterThan(0);
  expect((await samples(url)).cost_dollars_total).toBeCloseTo(usage.cost, 6);
});

test('metrics show the tasks that a stop would lose, and no count that has never been read', async () => {
  const { server, desk } = await startTestServer({ env });
  const { database } = desk.store.scope;
  const gone = new Error('the database is gone');
  const spies = [
    vi.spyOn(database, 'write').mockRejectedValue(gone),
    vi.spyOn(database.read, 'selectFrom').mockImplementation(() => {
      throw gone;
    }),
  ];
  const task = { key: 'a', kind: 'callback', callId: 'CA1', summary: 'Call back', details: {} };
  await expect(desk.store.inbox.raise(task)).rejects.toThrow(gone);
  const during = await samples(server.url);
  for (const spy of spies) spy.mockRestore();
  expect([during.unstored_tasks, during.unknown_outcomes]).toEqual([1, undefined]);
  await expect.poll(() => samples(server.url), { timeout: 10_000 }).toMatchObject({ unstored_tasks: 0 });
});
