import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from '../../../src/brains/realtime/read-reply.js';
import { Reply } from '../../../src/brains/realtime/reply.js';
import { refuse } from '../../../src/call/observation.js';
import { Playback } from '../../../src/channels/realtime/playback.js';
import { splitSentences } from '../../../src/language/sentences.js';
import { fakeClock } from '../../support/clock.js';

const [VOICE, SILENCE] = [0x20, 0xff];

/** One response that the test feeds delta by delta, through the reader to the line. `holds` is the gate. */
function feeding(holds = (_words: string) => false, speed = 4) {
  const clock = fakeClock(0);
  const seen = { sentMs: 0, said: [], held: [], gated: [], begun: [], rendered: [] };
  const line = { send: (payload) => (seen.sentMs += Buffer.from(payload, 'base64').length / 8), mark() {}, clear() {} };
  const playback = new Playback(line, clock, { render: ({ text }) => new Promise(() => seen.rendered.push(text)) });
  const passes = (words) => seen.gated.push(words) && !holds(words);
  const turn = {
    business: {},
    record: { history: [] },
    signal: new AbortController().signal,
    mayBegin: passes,
    begun: (words) => seen.begun.push(words),
    say(text) {
      if (!passes(text)) return seen.held.push(text) && refuse('held', 'No.');
      playback.play({ id: seen.said.push(text), text, source: 'model' });
      return undefined;
    },
  };
  const reply = new Reply('turn');
  const session = { conversation: { alreadyHolds() {}, unsay() {}, forget() {} }, replies: { cancel() {} } };
  void readReply(reply, turn, session, playback);
  let transcript = '';
  const sound = (ms, byte) => {
    const delta = Buffer.alloc(ms * 8, byte).toString('base64');
    reply.take({ type: 'response.output_audio.delta', item_id: 'a', delta });
  };
  return {
    seen,
    clock,
    playback,
    sound,
    words(...deltas) {
      for (const delta of deltas) {
        transcript += delta;
        reply.take({ type: 'response.output_audio_transcript.delta', item_id: 'a', delta });
      }
    },
    /** In deltas of 50 ms, at the response's speed. */
    async audio(ms, byte) {
      for (let sent = 0; sent < ms; sent += 50) {
        await clock.advance(50 / speed);
        sound(50, byte);
      }
    },
    complete() {
      const output = [{ id: 'a', type: 'message', role: 'assistant', content: [{ transcript }] }];
      reply.finish({ status: 'completed', output });
    },
  };
}

test('a first sentence begins to play when its audio falls quiet, before any word of the next', async () => {
  const { seen, words, audio } = feeding();
  words('Thank you very much', '.');
  await audio(1400, VOICE);
  expect(seen).toMatchObject({ said: [], sentMs: 0 });
  await audio(50, SILENCE);
  expect(seen).toMatchObject({ said: ['Thank you very much.'], sentMs: 560 });
});

test.each(['stop', 'close'])('audio that waits to go with what follows leaves no timer after a %s', async (end) => {
  const { clock, playback, words, audio } = feeding();
  words('We would be very glad to help you with that.', ' Who');
  await audio(700, VOICE);
  expect(clock.pending()).toBe(1);
  playback[end]();
  expect(clock.pending()).toBe(0);
});

test.each([
  ['plays at once when the next word will come in time', 4, 140],
  ['waits when it would stop in its middle', 1.5, 0],
])('a one-word sentence %s', async (_, speed, sentMs) => {
  const { seen, words, audio } = feeding(undefined, speed);
  words('Sure.');
  await audio(350, VOICE);
  await audio(100, SILENCE);
  expect(seen).toMatchObject({ said: ['Sure.'], sentMs });
});

test.each(['Yes.', 'No.', 'Hi!'])('"%s" is given a whole syllable, however it is spelled', async (text) => {
  const { seen, words, audio } = feeding();
  words(text);
  await audio(350, VOICE);
  await audio(50, SILENCE);
  expect(seen).toMatchObject({ said: [text], sentMs: 105 });
});

test.each([100, 250])('it goes on with each word after a pause of %i ms, and stops at that pause', async (pauseMs) => {
  const { seen, words, audio } = feeding();
  words('Sure.');
  await audio(350, VOICE);
  await audio(pauseMs, SILENCE);
  words(' What');
  await audio(350, VOICE);
  expect(seen.sentMs).toBe(280);
  words(' brings', ' you', ' here');
  expect(seen.sentMs).toBe(350);
});

test('with the words behind the audio, the pause may be a later one, so the last word does not count', async () => {
  const { seen, words, audio } = feeding();
  await audio(700, VOICE);
  await audio(200, SILENCE);
  words('Sure.');
  expect(seen).toMatchObject({ said: ['Sure.'], sentMs: 0 });
  words(" It's");
  expect(seen.sentMs).toBe(140);
});

test('a one-word sentence waits when the next word is already overdue', async () => {
  const { seen, words, audio, sound } = feeding();
  words('Sure.');
  await audio(350, VOICE);
  sound(600, SILENCE);
  expect(seen).toMatchObject({ said: ['Sure.'], sentMs: 0 });
});

test('quiet that comes too late to be the end of the first sentence starts nothing', async () => {
  const { seen, words, audio } = feeding();
  words('Sure.');
  await audio(1500, VOICE);
  await audio(200, SILENCE);
  words(" It's");
  expect(seen).toMatchObject({ said: ['Sure.'], sentMs: 0 });
});

test('a one-word sentence that has not begun stays back when the next begins with a claim', async () => {
  const { seen, words, audio } = feeding((text) => text === 'Booked', 2);
  words('Sure.');
  await audio(350, VOICE);
  await audio(50, SILENCE);
  words(' Booked');
  await audio(200, SILENCE);
  expect(seen).toMatchObject({ said: ['Sure.'], sentMs: 0 });
});

test.each(['We are on Main St.', 'Hmm...', 'She said "no."'])('a pause after "%s" is its end', async (text) => {
  const { seen, words, audio } = feeding();
  words(text);
  await audio(700, VOICE);
  await audio(50, SILENCE);
  expect(seen.said).toEqual([text]);
});

test.each(['You will see Dr.', '1.', 'Well,'])('a breath after "%s" does not end the sentence', async (text) => {
  const { seen, words, audio } = feeding();
  words(text);
  await audio(1400, VOICE);
  await audio(200, SILENCE);
  expect(seen).toMatchObject({ said: [], held: [], sentMs: 0 });
});

test('a sentence that goes on after its full stop is heard once, in its own audio', async () => {
  const { seen, words, audio, complete } = feeding();
  words('Look us up at maple.');
  await audio(1400, VOICE);
  await audio(50, SILENCE);
  words('com.', ' Anything else?');
  await audio(1000, VOICE);
  complete();
  expect(seen).toMatchObject({ said: ['Look us up at maple.', 'com.', 'Anything else?'], sentMs: 2450, rendered: [] });
});

test('but it is held as a whole, though each half would pass', async () => {
  const { seen, words, audio, complete } = feeding((text) => text.includes('maple.com'));
  words('Look us up at maple.');
  await audio(1400, VOICE);
  await audio(50, SILENCE);
  await audio(1000, VOICE);
  words('com.', ' Anything else?');
  complete();
  expect(seen).toMatchObject({ held: ['Look us up at maple.com.'], sentMs: 525 });
});

test('and its front is not held, when the whole would pass', async () => {
  const { seen, words, audio, complete } = feeding((text) => text.endsWith('maple.'));
  words('Fees are at maple.');
  await audio(1400, VOICE);
  await audio(50, SILENCE);
  words('com.');
  complete();
  expect(seen).toMatchObject({ said: ['Fees are at maple.com.'], held: [], sentMs: 1450 });
});

test('wherever the deltas and the quiet fall, the gate sees every whole sentence and no word is said twice', () => {
  const texts = ['Sure... Go on.', 'She said "no." Why?', 'Really?! See www.maple.com. Bye', 'Yes.No. Dr. Chen is in.'];
  const cuts = fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom(VOICE, SILENCE)), { minLength: 1 });
  const letters = (text) => text.replace(/\P{L}/gu, '');
  fc.assert(
    fc.property(fc.constantFrom(...texts), cuts, (text, steps) => {
      const { seen, words, sound, complete } = feeding();
      sound(100, VOICE);
      for (let at = 0, step = 0; at < text.length; step++) {
        const [size, byte] = steps[step % steps.length];
        words(text.slice(at, at + size));
        sound(50, byte);
        at += size;
      }
      complete();
      expect(seen.gated).toEqual(expect.arrayContaining(splitSentences(text)));
      expect([letters(seen.said.join('')), seen.rendered]).toEqual([letters(text), []]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['is held are recorded', 'booked.', ['What you']],
  ['clears are not', 'ready.', []],
])('words that a head start reached into, of a sentence that %s', async (_, last, begun) => {
  const { seen, words, audio, complete } = feeding((text) => text.includes('booked'));
  words('Sure.');
  await audio(350, VOICE);
  await audio(250, SILENCE);
  words(' What', ' you', ' need', ' is', ' now', ` ${last}`, ' It is booked.');
  complete();
  expect(seen.begun).toEqual(begun);
});
