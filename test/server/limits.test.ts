import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { readSettings } from '../../src/desk/settings.js';
import { dial } from '../e2e/voice-paths.js';
import { eventually, startRealtimeCall } from '../support/realtime-call.js';
import { startTestServer } from '../support/server.js';
import type { PhoneCall, TwilioVoice } from '../support/twilio-voice.js';
import { clinicsWith, FRONT_DESK, greeted, hearsAudio, statusOf, textAudio } from './fixtures.js';

const room = (calls: number) => ({ DESKLINE_MAX_CALLS: String(calls) });

/** Whether the voice webhook offers a socket. Nothing connects to it. */
async function isOffered(twilio: TwilioVoice, number: number): Promise<boolean> {
  const response = await twilio.post('/twilio/voice', { CallSid: `CA${number}`, From: `+1312556${1000 + number}` });
  return (await response.text()).includes('<Connect');
}

/** Resolves once the server has read all that the call has sent. */
const allRead = ({ relay: { socket } }: PhoneCall): Promise<unknown> =>
  new Promise((resolve) => socket.once('pong', resolve).ping());

test('past capacity a caller gets staff, then voicemail, and the agent again once a call has ended', async () => {
  const { twilio, desk } = await startTestServer({ env: room(2), twilio: { staff: { [FRONT_DESK]: 'no_answer' } } });
  const [first] = [await greeted(twilio), await greeted(twilio)];
  const extra = twilio.call();
  await extra.leaveMessage(8);
  await extra.ended;
  expect([extra.sessions, extra.rings[0]?.phone, await statusOf(desk, extra)]).toEqual([[], FRONT_DESK, 'voicemail']);
  expect(extra.heard.join(' ')).toContain('emergency services');
  expect((await desk.store.calls.load(extra.sid))?.handoffs).toMatchObject([{ rule: 'limit' }]);
  await first.hangUp();
  await greeted(twilio);
});

test('a burst of calls that have not connected yet takes only the places that there are', async () => {
  const { twilio } = await startTestServer({ env: room(3) });
  const offered = await Promise.all(Array.from({ length: 10 }, (_, index) => isOffered(twilio, index)));
  expect(offered.filter(Boolean)).toHaveLength(3);
  expect(await isOffered(twilio, offered.indexOf(true)), 'a retried webhook keeps its place').toBe(true);
});

test('the place of a call that never connects is freed when it hangs up, or after 15 seconds', async () => {
  const { twilio, clock } = await startTestServer({ env: room(1) });
  expect([await isOffered(twilio, 1), await isOffered(twilio, 2)]).toEqual([true, false]);
  await twilio.post('/twilio/status', { CallSid: 'CA1', CallStatus: 'completed' });
  expect([await isOffered(twilio, 3), await isOffered(twilio, 4)]).toEqual([true, false]);
  clock.skip(15_000);
  expect(await isOffered(twilio, 5)).toBe(true);
});

test('a call that is under way comes back to a full server, from staff and from a lost socket', async () => {
  const { twilio, clock } = await startTestServer({
    env: room(1),
    twilio: { staff: { [FRONT_DESK]: 'no_answer' } },
  });
  const call = await greeted(twilio);
  const backFromStaff = await twilio.post('/twilio/dialed?after=agent&rung=9', { CallSid: 'CA1' });
  expect(await backFromStaff.text(), 'a second call, which fills the server twice over').toContain('<Connect');
  call.dropSocket();
  await call.connected(2);
  await call.hears(/How can I help/);
  clock.skip(500);
  call.say('Can I speak to a person please');
  await call.connected(3);
  await call.hears(/message/);
});

test('the default depends on the voice path, and a bad setting says why', () => {
  const maxCalls = (env: Record<string, string>): number => readSettings(env).maxCalls;
  expect([maxCalls({ OPENAI_API_KEY: 'sk' }), maxCalls({ DESKLINE_VOICE: 'relay' })]).toEqual([200, 500]);
  expect([2, 4, 6, 8]).toContain(maxCalls({}));
  for (const bad of ['0', '2.5', 'many']) expect(() => maxCalls({ DESKLINE_MAX_CALLS: bad })).toThrow(/MAX_CALLS must/);
});

test('a socket that never starts is closed after ten seconds', async () => {
  const { twilio, clock } = await startTestServer();
  const socket = twilio.socket('/twilio/stream');
  await once(socket, 'open');
  socket.send('{"event":"connected"}');
  clock.skip(10_000);
  expect(String((await once(socket, 'close'))[1])).toMatch(/never started/);
});

test('of too many sockets that have not started the oldest is dropped, and calls go on and still connect', async () => {
  const { twilio } = await startTestServer({ env: room(2) });
  const call = await greeted(twilio);
  const oldest = twilio.socket('/twilio/relay');
  await once(oldest, 'open');
  const dropped = once(oldest, 'close');
  await Promise.all(Array.from({ length: 102 }, () => once(twilio.socket('/twilio/relay'), 'open')));
  expect((await dropped)[0], 'cut off, not timed out').toBe(1006);
  await greeted(twilio);
  call.say('Where can I park?');
  await call.hears(/free parking/);
  expect(call.sessions).toHaveLength(1);
});

test('a frame of 64 KiB is read, and a larger one closes the socket and not the call', async () => {
  const call = await greeted((await startTestServer()).twilio);
  const { socket, closed } = call.relay;
  socket.send(JSON.stringify({ type: 'prompt', voicePrompt: 'Where can I park?', last: true }).padEnd(65_536));
  await call.hears(/free parking/);
  socket.send('{}'.padEnd(65_537));
  expect(await closed).not.toBe(1000);
  await call.connected(2);
});

test('bytes that are not UTF-8 end neither the socket nor the turn that holds them', async () => {
  const call = await greeted((await startTestServer()).twilio);
  const prompt = JSON.stringify({ type: 'prompt', voicePrompt: 'Where can I park? \xff', last: true });
  call.relay.socket.send(Buffer.from([0xc3, 0x28]), { binary: false });
  call.relay.socket.send(Buffer.from(prompt, 'latin1'), { binary: false });
  await call.hears(/free parking/);
  expect(call.sessions).toHaveLength(1);
});

test('too many frames before the call has loaded close the socket and not the call', async () => {
  const { twilio, desk } = await startTestServer();
  const { connect } = desk;
  const call = twilio.call();
  vi.spyOn(desk, 'connect').mockImplementationOnce(async (...args) => {
    await call.connected();
    const { socket, closed } = call.relay;
    for (let count = 0; count <= 1500; count++) socket.send('{"type":"interrupt"}');
    await closed;
    return connect(...args);
  });
  await call.connected(2);
  expect(await call.sessions[0].closed).toBe(1008);
});

test('output that Twilio has stopped reading closes the socket', async () => {
  const local = textAudio();
  const opening = vi.spyOn(local, 'open');
  const { twilio, logLines } = await startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths: { local } });
  const call = twilio.call();
  await hearsAudio(call, /How can I help/);
  const [line] = opening.mock.calls[0];
  call.stream.socket.pause();
  for (let mebibytes = 0; mebibytes < 40; mebibytes++) line.send('A'.repeat(2 ** 20));
  expect(logLines.join()).toContain('Twilio has stopped reading');
  call.dropSocket();
  await call.connected(2);
});

test('an event over 16 MiB from the Realtime model costs its socket, and not the call', async () => {
  const call = await startRealtimeCall({});
  await call.hears(/How can I help/);
  const { session } = call.openai;
  session.send({ type: 'rate_limits.updated', padding: 'a'.repeat(2 ** 24) });
  await eventually(() => expect([session.open, call.openai.session.open]).toEqual([false, true]));
  expect(call.phone.sessions).toHaveLength(1);
});

test.each(['/twilio/voice', '/twilio/sms', '/console/login'])('%s refuses a body over 64 KiB', async (route) => {
  const { twilio } = await startTestServer();
  const post = async (chars: number): Promise<number> =>
    (await twilio.post(route, { CallSid: 'CA1', From: FRONT_DESK, padding: 'a'.repeat(chars) })).status;
  expect(await post(65_000)).not.toBe(413);
  expect(await post(65_537)).toBe(413);
});

test.each(['relay', 'realtime', 'local'])(
  'on the %s path, an emergency at the end of an over-long turn is found',
  async (voice) => {
    const turn = `${'So we drove over to the lake. '.repeat(80)}Now my husband is not breathing.`;
    const call = await dial(voice, { [turn]: [{ say: ['I see.'] }] });
    await call.answer('How can I help', turn);
    await call.traced({ type: 'handoff', rule: 'emergency' });
  },
);

test('a call past its ceiling of minutes is handed off at its next turn', async () => {
  const { twilio, desk, clock } = await startTestServer({ env: clinicsWith({ limits: { call: { minutes: 1 } } }) });
  const call = await greeted(twilio);
  for (let seconds = 0; seconds <= 60; seconds += 2) {
    call.relay.prompt('so', false);
    await allRead(call);
    clock.skip(2000);
  }
  call.say('I would like to book a cleaning');
  await call.until(() => call.rings.length > 0);
  expect((await desk.store.calls.load(call.sid))?.handoffs).toMatchObject([
    { rule: 'limit', reason: expect.stringContaining('1 minutes') },
  ]);
});

test('a call that never yields a turn goes to staff ten minutes past the ceiling, and is not reconnected', async () => {
  const { twilio, desk, clock } = await startTestServer({
    env: clinicsWith({ limits: { call: { minutes: 1 } } }),
    twilio: { staff: { [FRONT_DESK]: 'accepts' } },
  });
  const call = await greeted(twilio);
  clock.skip(500);
  for (let seconds = 0; seconds < 11 * 60; seconds += 30) {
    // Speech that trails off, and starts again before it is taken as a turn.
    call.say('so we drove to the lake and');
    call.relay.startSpeaking();
    await allRead(call);
    clock.skip(30_000);
  }
  await call.ended;
  expect(call.sessions).toHaveLength(1);
  expect(await desk.store.calls.load(call.sid)).toMatchObject({
    status: 'transferred',
    handoffs: [{ rule: 'limit', reason: expect.stringContaining('long past') }],
  });
});

test('speech with no pause for 40 seconds is prompted, and its words still count when they come', async () => {
  const { twilio, clock } = await startTestServer();
  const call = await greeted(twilio);
  call.relay.startSpeaking();
  await allRead(call);
  clock.skip(40_000);
  await call.hears(/didn't catch that/);
  call.relay.prompt('and now I have chest pain and I cannot breathe', true);
  await call.hears(/911/);
});
