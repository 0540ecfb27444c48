import { expect, test } from 'vitest';
import { BYTES_PER_MS, type Transcript, taggedAudio } from '../../support/tagged-audio.js';
import { bridged, openPath, until } from './bridged.js';

/** A call whose caller has said the first 100 ms of this. */
async function midSpeech(text: string, ms: number, transcript?: Transcript) {
  const { openai, path } = await openPath();
  openai.model = () => ({ say: ['Go on.'] });
  const call = bridged(path);
  const audio = taggedAudio({ text, source: 'caller', ms, transcript });
  let sentMs = 0;
  const goOn = (forMs: number): void => {
    call.bridge.hear(audio.toString('base64', sentMs * BYTES_PER_MS, (sentMs + forMs) * BYTES_PER_MS));
    sentMs += forMs;
  };
  const pause = (forMs: number): void => call.bridge.hear(Buffer.alloc(forMs * BYTES_PER_MS, 0xff).toString('base64'));
  /** Lets time pass slowly enough for the stand-in to answer its pings. */
  async function pass(seconds: number, eachHalf = (): void => {}): Promise<void> {
    for (let half = 0; half < 2 * seconds; half++) {
      eachHalf();
      await call.clock.advance(500);
      await new Promise((resolve) => setTimeout(resolve, 3));
    }
  }
  goOn(100);
  await until(() => expect(call.seen.started).toHaveLength(1));
  return { ...call, openai, goOn, pause, pass };
}

test('frames that are only late cut nothing', async () => {
  const call = await midSpeech('yes please', 200);
  await call.clock.advance(390);
  call.goOn(100);
  await until(() => expect(call.seen.heard).toEqual([{ text: 'yes please', speechId: call.seen.started[0] }]));
});

test.each([600, 900])('speech in which the frames stop for %i ms is unsure, and is not cut', async (ms) => {
  const call = await midSpeech('yes please', 300);
  call.goOn(100);
  await call.clock.advance(ms);
  call.goOn(100);
  await until(() => expect(call.seen.heard).toMatchObject([{ text: 'yes please', sure: false }]));
});

test('a stall of this process, after which a timer fires before the frames are read, doubts nothing', async () => {
  const call = await midSpeech('yes please', 300);
  call.clock.stall(3000);
  await call.clock.advance(0);
  call.goOn(100);
  await call.clock.advance(200);
  call.goOn(100);
  await until(() => expect(call.seen.heard).toEqual([{ text: 'yes please', speechId: call.seen.started[0] }]));
});

test('the words on both sides of a stall are unsure, and those after a real pause are not', async () => {
  const call = await midSpeech('not yes', 200);
  await call.pass(1);
  call.goOn(100);
  call.pause(100);
  call.speak('again');
  await until(() => expect(call.seen.heard).toHaveLength(3));
  expect(call.seen.heard.map(({ text, sure }) => [text, sure])).toEqual([
    ['not', false],
    ['yes', false],
    ['again', undefined],
  ]);
});

test('a line that has stopped its frames in every turn is sent silence, and its later words are sure', async () => {
  const call = await midSpeech('one two three', 300);
  for (const turns of [1, 2]) {
    await call.pass(1);
    await until(() => expect(call.seen.heard).toHaveLength(turns));
    call.goOn(90);
    await until(() => expect(call.seen.started).toHaveLength(turns + 1));
  }
  await call.pass(1);
  await until(() => expect(call.seen.heard.map(({ sure }) => sure)).toEqual([false, false, undefined]));
});

test('speech that goes on across a lost session is unsure', async () => {
  const call = await midSpeech('I would not say', 200);
  call.openai.session.drop();
  await until(() => expect(call.openai.sessions[1]?.items).toHaveLength(1));
  call.speak('yes');
  await until(() => expect(call.seen.heard[1]).toMatchObject({ text: 'yes', sure: false }));
});

test('a gap in a turn that was lost with its session does not make a steady line trusted', async () => {
  const call = await midSpeech('hello', 200);
  await call.clock.advance(600);
  call.openai.session.drop();
  await until(() => expect(call.openai.sessions[1]?.items).toHaveLength(1));
  call.speak('a steady turn');
  await until(() => expect(call.seen.heard).toHaveLength(2));
  const yes = taggedAudio({ text: 'yes', source: 'caller', ms: 200 });
  call.bridge.hear(yes.toString('base64', 0, 100 * BYTES_PER_MS));
  await until(() => expect(call.seen.started).toHaveLength(3));
  await call.clock.advance(600);
  call.bridge.hear(yes.toString('base64', 100 * BYTES_PER_MS));
  await until(() => expect(call.seen.heard[2]).toMatchObject({ text: 'yes', sure: false }));
});

test('after twenty seconds, speech is cut at a gap between words', async () => {
  const call = await midSpeech('on and on', 60_000);
  const withGap = (): void => {
    call.goOn(400);
    call.pause(100);
  };
  await call.pass(19, withGap);
  await call.pass(3, () => call.goOn(500));
  expect(call.openai.session.texts('user')).toEqual([]);
  await call.pass(0.5, withGap);
  await until(() => expect(call.seen.heard).toMatchObject([{ text: 'on', sure: false }]));
});

test('the transcript of a long piece is given longer to come', async () => {
  const call = await midSpeech('on and on', 60_000, { outcome: 'never' });
  await call.pass(28, () => call.goOn(500));
  await until(() => expect(call.openai.session.texts('user')).toHaveLength(1));
  await call.pass(8);
  expect(call.seen.heard).toEqual([]);
  await call.pass(3);
  expect(call.seen.heard).toMatchObject([{ text: '', sure: false }]);
});

test('closing in the middle of speech leaves no timer', async () => {
  const call = await midSpeech('hello', 200);
  call.bridge.close();
  expect(call.clock.pending()).toBe(0);
});
