import { describe, expect, test } from 'vitest';
import { lines } from '../../prompts/en.js';
import type { Desk } from '../../src/desk/types.js';
import { eventually, MESSAGE, type RealtimeCall, SEND_MESSAGE, startRealtimeCall } from '../support/realtime-call.js';
import { startTestServer } from '../support/server.js';
import { BYTES_PER_MS, taggedAudio } from '../support/tagged-audio.js';
import type { PhoneCall } from '../support/twilio-voice.js';

const STEP_MS = 250;
const SIGN = 'and now my husband is not breathing';
const FOR_SILENCE = /still there|can't hear you/;

const ramble = (times: number): string => Array(times).fill('so we drove over to the lake').join(' ');
const speech = (text: string, ms: number): Buffer => taggedAudio({ text, source: 'caller', ms });
const silence = (ms: number): Buffer => Buffer.alloc(ms * BYTES_PER_MS, 0xff);

/** Resolves once the server has read all that was sent to it. */
function caughtUp({ session }: PhoneCall): Promise<unknown> {
  return Promise.race([
    session?.closed,
    new Promise((resolve) => session?.socket.once('pong', resolve).ping(() => {})),
  ]);
}

async function traced(desk: Desk, phone: PhoneCall, type: string): Promise<object[]> {
  return (await desk.store.calls.events(phone.sid)).filter((event) => event.type === type);
}

describe('on realtime', () => {
  async function greeted(): Promise<RealtimeCall> {
    const call = await startRealtimeCall({});
    call.openai.model = ({ caller }) => (caller === MESSAGE ? { calls: [SEND_MESSAGE] } : { say: ['Go on.'] });
    await call.hears(/How can I help/);
    await call.pause();
    return call;
  }

  /** The clock keeps pace with the audio. With none, the line delivers nothing for that long. */
  async function stream(call: RealtimeCall, audio: Buffer, ms = audio.length / BYTES_PER_MS): Promise<void> {
    const line = call.phone.stream;
    for (let at = 0; at < ms && line.socket.readyState === line.socket.OPEN; at += STEP_MS) {
      line.sendAudio(audio.subarray(at * BYTES_PER_MS, (at + STEP_MS) * BYTES_PER_MS));
      await new Promise((resolve) => setTimeout(resolve, 3));
      if (line.socket.readyState === line.socket.OPEN) await caughtUp(call.phone);
      call.clock.skip(STEP_MS);
    }
  }

  async function askedToSend() {
    const call = await greeted();
    call.say(MESSAGE);
    await call.hears(/Shall I/);
    await call.pause();
    return call;
  }

  test('a minute with no pause is one whole turn, and is not talked over', async () => {
    const call = await greeted();
    const before = call.heard.length;
    await stream(call, speech(ramble(20), 65_000));
    await call.hears(/Go on/);
    expect(call.heard.slice(before)).toEqual(['Go on.']);
    expect((await call.end()).turns).toEqual([ramble(20)]);
  });

  test('an emergency is acted on while the caller is still talking', async () => {
    const call = await greeted();
    const audio = speech(`${ramble(12)} ${SIGN} ${ramble(27)}`, 120_000);
    await stream(call, audio.subarray(0, 62_000 * BYTES_PER_MS));
    expect(call.heard.join(' ')).not.toMatch(FOR_SILENCE);
    expect(await traced(call.desk, call.phone, 'handoff')).toMatchObject([{ rule: 'emergency' }]);
  });

  test('words are heard when the frames stop for good in the middle of them', async () => {
    const call = await greeted();
    await stream(call, speech(`${SIGN} ${ramble(1)}`, 4000).subarray(0, 2000 * BYTES_PER_MS), 5000);
    await eventually(async () =>
      expect(await traced(call.desk, call.phone, 'handoff')).toMatchObject([{ rule: 'emergency' }]),
    );
  });

  test('a yes that lost most of a second after it is asked for again', async () => {
    const call = await askedToSend();
    await stream(call, speech('Yes but not yet', 1000).subarray(0, 250 * BYTES_PER_MS), 1000);
    await stream(call, silence(1000));
    await call.hears(/press 1/i);
    expect(call.sms.requests).toEqual([]);
  });

  test('a yes that the line cut off is asked for again, and the next one counts', async () => {
    const call = await askedToSend();
    await stream(call, speech('Yes but not yet', 2000).subarray(0, 500 * BYTES_PER_MS), 3000);
    await call.hears(/press 1/i);
    expect(call.sms.requests).toEqual([]);
    await stream(call, silence(2000));
    call.say('Yes.');
    await eventually(() => expect(call.sms.requests).toHaveLength(1));
  });
});

describe('on relay', () => {
  async function talking() {
    const { twilio, desk, clock } = await startTestServer();
    const phone = twilio.call();
    await phone.hears(/How can I help/);
    const { relay } = phone;
    const open = (): boolean => relay.socket.readyState === relay.socket.OPEN;
    await caughtUp(phone);
    clock.skip(500);
    relay.startSpeaking();
    /** A second passes for each of these interim prompts. Undefined sends none. */
    async function goOn(interims: (string | undefined)[]): Promise<void> {
      for (const interim of interims) {
        if (interim) relay.prompt(interim, false);
        if (open()) await caughtUp(phone);
        clock.skip(1000);
        await new Promise((resolve) => setTimeout(resolve, 3));
      }
    }
    const said = (): string => relay.received.map(({ token }) => token).join(' ');
    return { phone, relay, desk, goOn, said };
  }
  const growing = (seconds: number): string[] => Array.from({ length: seconds }, (_, at) => ramble(1 + (at >> 2)));

  test('a minute with no pause is one turn of its final words, and is not talked over', async () => {
    const { phone, relay, desk, goOn, said } = await talking();
    const before = said();
    await goOn(growing(70));
    expect(said()).toBe(before);
    relay.prompt(`${ramble(18)} today`, true);
    await eventually(async () =>
      expect(await traced(desk, phone, 'heard')).toMatchObject([{ text: `${ramble(18)} today` }]),
    );
  });

  test('an emergency is acted on while the caller is still talking', async () => {
    const { phone, desk, goOn, said } = await talking();
    await goOn([...growing(50), `${ramble(13)} ${SIGN}`, `${ramble(13)} ${SIGN} at all`]);
    expect(said()).not.toMatch(FOR_SILENCE);
    await eventually(async () => expect(await traced(desk, phone, 'handoff')).toMatchObject([{ rule: 'emergency' }]));
  });

  test('an emergency in the first interim words is acted on though no more come', async () => {
    const { goOn, said } = await talking();
    await goOn([SIGN, ...Array(21).fill(undefined)]);
    await eventually(() => expect(said()).toMatch(/9.?1.?1/));
  });

  test('other interim words that stop coming do not lengthen the wait', async () => {
    const { goOn, said } = await talking();
    await goOn([ramble(1), ...Array(42).fill(undefined)]);
    await eventually(() => expect(said()).toContain(lines.missed));
  });

  test.each([
    [SIGN, [{ kind: 'emergency', details: { said: SIGN } }]],
    ['I want to speak to a person', []],
  ])('a hang-up after the interim words "%s" leaves only an emergency for staff', async (interim, tasks) => {
    const { phone, desk, goOn } = await talking();
    await goOn([interim]);
    const saidBefore = await traced(desk, phone, 'said');
    await phone.hangUp();
    await eventually(async () => expect((await desk.store.calls.load(phone.sid))?.status).toBe('hung_up'));
    expect(await desk.store.inbox.open()).toMatchObject(tasks);
    expect(await traced(desk, phone, 'said')).toEqual(saidBefore);
  });

  test('with no interim words, the caller is told that they were not caught, and then gets a person', async () => {
    const { goOn, said } = await talking();
    await goOn(Array(130).fill(undefined));
    expect(said()).not.toMatch(FOR_SILENCE);
    expect(said().split(lines.missed)).toHaveLength(3);
    await eventually(() => expect(said()).toContain(lines.transferring));
  });
});
