import { expect, test, vi } from 'vitest';
import { openLog } from '../../src/server/log.js';
import { startTestServer } from '../support/server.js';
import type { PhoneCall } from '../support/twilio-voice.js';
import {
  askedForPerson,
  CALLER,
  clinicsWith,
  FRONT_DESK,
  greeted,
  hearsAudio,
  speak,
  statusOf,
  textAudio,
} from './fixtures.js';

const OAK = '+13125550190';
const twoClinics = (): Record<string, string> => clinicsWith({}, { name: 'Oak Dental', phone: OAK });
const health = async (url: string): Promise<[number, unknown]> => {
  const response = await fetch(`${url}/healthz`);
  return [response.status, await response.json()];
};

test('the business is picked by the number called, the number that forwarded, or the URL', async () => {
  const { twilio } = await startTestServer({ env: twoClinics() });
  const other = '+13125550199';
  const calls = [
    await greeted(twilio),
    await greeted(twilio, { to: OAK }),
    await greeted(twilio, { to: other, fields: { ForwardedFrom: OAK } }),
    await greeted(twilio, { to: other, voiceUrl: '/twilio/voice?business=oak-dental' }),
  ];
  expect(calls.map(({ heard }) => /calling (\w+)/.exec(heard[0] ?? '')?.[1])).toEqual(['Maple', 'Oak', 'Oak', 'Oak']);
  const stray = twilio.call({ to: other });
  await stray.ended;
  expect(stray.heard).toEqual([expect.stringMatching(/isn't set up/)]);
});

test('a single business takes any number, and a failed caller ID check is recorded', async () => {
  const { twilio, desk } = await startTestServer();
  const forged = await greeted(twilio, { to: '+13125550199', fields: { StirVerstat: 'TN-Validation-Failed-B' } });
  const unchecked = await greeted(twilio, { fields: { StirVerstat: 'No-TN-Validation' } });
  expect(await desk.store.calls.load(forged.sid)).toMatchObject({ spoofed: true, from: CALLER });
  expect(await desk.store.calls.load(unchecked.sid)).toMatchObject({ spoofed: false });
});

test('a port that is taken is reported with the mend', async () => {
  const { server } = await startTestServer();
  await expect(startTestServer({ env: { PORT: new URL(server.url).port } })).rejects.toThrow(/another HOST or PORT/);
});

test("delivery reports and staff replies reach the right business's back office", async () => {
  const { twilio, server } = await startTestServer({ env: twoClinics() });
  const [maple, oak] = server.desks.map(({ backOffice }) => ({
    status: vi.spyOn(backOffice, 'smsStatus'),
    received: vi.spyOn(backOffice, 'smsReceived').mockResolvedValue('Noted <thanks>'),
  }));
  const report = { MessageSid: 'SM1', MessageStatus: 'undelivered', ErrorCode: '30003' };
  expect((await twilio.post('/twilio/sms-status?business=oak-dental&operation=op1', report)).status).toBe(204);
  const reply = await twilio.post('/twilio/sms', { From: FRONT_DESK, To: OAK, Body: 'ok' });

  expect(oak?.status.mock.calls).toEqual([
    [{ operationId: 'op1', sid: 'SM1', status: 'undelivered', errorCode: '30003' }],
  ]);
  expect(oak?.received.mock.calls).toEqual([[{ from: FRONT_DESK, body: 'ok' }]]);
  expect(await reply.text()).toContain('<Message>Noted &lt;thanks&gt;</Message>');
  expect([maple?.status.mock.calls, maple?.received.mock.calls]).toEqual([[], []]);
});

test("the log holds neither a caller's number nor their words", async () => {
  const { twilio, logLines } = await startTestServer({ twilio: { staff: { [FRONT_DESK]: 'accepts' } } });
  const call = await greeted(twilio);
  call.relay.socket.send('{"type":"prompt","voicePrompt":"Dana Whitfield');
  call.say('This is Dana Whitfield, can I speak to a person');
  await call.ended;
  const err = Object.assign(new Error(`Could not reach ${CALLER} or dana@whitfield.net`), { row: 'Dana Whitfield' });
  openLog('info', { write: (line) => void logLines.push(line) }).error({ err }, 'Failed');
  expect(logLines.join()).toContain(call.sid);
  expect(logLines.join()).toContain('Could not reach');
  expect(logLines.join()).not.toMatch(/5550142|whitfield/i);
});

test('O5: calls at once share nothing, and malformed frames hurt only their own call', async () => {
  const { twilio, desk } = await startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths: { local: textAudio() } });
  const calls = Array.from({ length: 12 }, (_, index) => twilio.call({ from: `+131255502${10 + index}` }));
  await Promise.all(calls.map((call) => hearsAudio(call, /How can I help/)));
  const [sloppy, flooding, oversized, ...others] = calls as [PhoneCall, PhoneCall, PhoneCall, ...PhoneCall[]];

  const junk = [
    '{',
    'null',
    '[]',
    Buffer.from([0xff]),
    '{"event":"media"}',
    '{"event":"media","media":{"payload":"*"}}',
  ];
  for (const frame of [...junk, '{"event":"new-kind"}']) sloppy.stream.socket.send(frame);
  for (let count = 0; count < 30; count++) flooding.stream.socket.send('{');
  oversized.stream.socket.send('x'.repeat(70_000));

  await Promise.all(
    [sloppy, ...others].map(async (call, index) => {
      const question = index % 2 ? 'Where can I park?' : 'Do you take insurance?';
      speak(call, question);
      await hearsAudio(call, index % 2 ? /free parking/ : /dental plans/);
      expect(call.sessions).toHaveLength(1);
      await call.hangUp();
      expect((await desk.store.calls.load(call.sid))?.turns).toEqual([question]);
    }),
  );
  await Promise.all([flooding.connected(2), oversized.connected(2)]);
});

test('O6: after 500 calls with mixed endings, no socket, timer or call is left', { timeout: 180_000 }, async () => {
  const local = textAudio();
  const { twilio, desk, server, clock } = await startTestServer({
    env: { DESKLINE_VOICE: 'local' },
    paths: { local },
    twilio: { staff: { [FRONT_DESK]: 'accepts' } },
  });
  const timersAtStart = clock.pending;
  const endings: ((call: PhoneCall) => unknown)[] = [
    (call) => call.hangUp(),
    (call) => speak(call, "Nothing, that's all, goodbye"),
    (call) => call.press('0'),
    (call) => {
      speak(call, "I'd like to book a cleaning");
      return call.hangUp();
    },
    async (call) => {
      call.dropSocket();
      await call.connected(2);
      await call.hangUp();
    },
  ];
  let placed = 0;
  const line = async (): Promise<void> => {
    for (let index = placed++; index < 500; index = placed++) {
      const call = twilio.call({ from: `+1312556${1000 + index}` });
      await hearsAudio(call, /How can I help/);
      await endings[index % endings.length]?.(call);
      await call.ended;
      expect(call.sessions.map(({ socket }) => socket.readyState === socket.CLOSED)).not.toContain(false);
    }
  };
  await Promise.all(Array.from({ length: 10 }, line));

  await vi.waitFor(async () => {
    expect(await health(server.url)).toEqual([200, { status: 'ok', calls: 0 }]);
    expect(clock.pending).toBe(timersAtStart);
  });
  expect(local.opened).toBeGreaterThanOrEqual(500);
  expect(local.calls.size).toBe(0);
  expect(await desk.store.calls.unfinished()).toEqual([]);
});

test('draining lets live calls and transfers finish, and sends new callers to staff', async () => {
  const { twilio, server, desk, clock } = await startTestServer({
    twilio: { staff: { [FRONT_DESK]: 'keeps_ringing' } },
  });
  const live = await greeted(twilio, { from: '+13125550177' });
  const transferring = await askedForPerson(twilio);
  await transferring.until(() => transferring.state === 'dialing');
  const drained = vi.fn();
  const draining = server.drain().then(drained);
  expect((await health(server.url))[0]).toBe(503);

  twilio.options.staff = { [FRONT_DESK]: 'accepts' };
  const late = twilio.call({ from: '+13125550178' });
  await late.ended;
  expect([late.sessions.length, await statusOf(desk, late)]).toEqual([0, 'transferred']);

  live.say('Where can I park?');
  await live.hears(/free parking/);
  await live.hangUp();
  for (let skips = 0; skips < 3; skips++) {
    clock.skip(6000);
    await health(server.url);
  }
  expect(drained).not.toHaveBeenCalled();

  await transferring.hangUp();
  clock.skip(3000);
  await draining;
  expect(await statusOf(desk, transferring)).toBe('hung_up');
});

test('at the end of the drain, a call is handed to TwiML that needs no server', async () => {
  const { twilio, server, desk } = await startTestServer({ env: { DESKLINE_DRAIN_MS: '0' } });
  const call = await greeted(twilio);
  await server.drain();
  expect(await desk.store.inbox.open()).toMatchObject([{ kind: 'handoff', callId: call.sid }]);
  await call.until(() => call.state === 'recording');
  expect(call.rings).toMatchObject([{ phone: FRONT_DESK, heard: [] }]);
  expect(call.verbs.slice(1).filter(({ attributes }) => attributes.action)).toEqual([]);
  await call.leaveMessage(5, { hangUp: true });
  await call.ended;
  expect(await statusOf(desk, call)).toBe('voicemail');
});
