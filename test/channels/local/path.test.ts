import { describe, expect, test } from 'vitest';
import { parseBusiness } from '../../../src/business/parse.js';
import type { Call } from '../../../src/call/voice.js';
import { localPath } from '../../../src/channels/local/path.js';
import { CLINIC } from '../../support/call.js';
import { fakeClock } from '../../support/clock.js';
import { cough, FakeSpeech } from './fake-speech.js';
import { TestLine } from './line.js';

const business = parseBusiness(CLINIC, 'clinic.yaml');
const crash = (): Promise<never> => Promise.reject(new Error('it crashed'));

/** The path alone, with a call that only writes down what it is told. */
function open(speech = new FakeSpeech(), path = localPath(speech)) {
  const clock = fakeClock(0);
  const line = new TestLine(clock);
  const told: string[] = [];
  line.ears = path.open(line, business, clock);
  line.ears.attach({
    speechStarted: (id) => told.push(`started ${id}`),
    heard: ({ text, sure, speechId }) => told.push(`${sure ? 'heard' : 'doubted'} ${speechId}: ${text}`),
    played: (id) => told.push(`played ${id}`),
    voiceFailed: (reason) => told.push(`failed: ${reason}`),
  } as Partial<Call> as Call);
  const { voice } = line.ears;
  const play = (id: number, text: string, reusable = false): void =>
    voice.play({ id, text, reusable, source: 'line', interrupt: 'voice' });
  const delay = (ms: number): Promise<void> => new Promise((resolve) => clock.after(ms, resolve));
  return { speech, path, clock, line, told, voice, play, delay };
}

describe('hearing', () => {
  test("a turn is recognised once, at its pause, with the question and the business's words", async () => {
    const { speech, line, told, voice } = open();
    voice.expect?.('name');
    await line.say('Dana Reyes');
    await line.wait(400);
    expect(speech.recognised).toMatchObject([
      { hint: { expect: 'name', vocabulary: expect.arrayContaining(['Dr. Chen']) } },
    ]);
    expect(told).toEqual(['started speech-1']);
    await line.wait(600);
    expect(told).toEqual(['started speech-1', 'heard speech-1: Dana Reyes']);
    expect(speech.recognised).toHaveLength(1);
  });

  test('a question that comes in mid-turn does not change how that turn is read or ended', async () => {
    const { speech, line, told, voice } = open();
    voice.expect?.('digits');
    await line.say('312');
    voice.expect?.('yes_no');
    await line.wait(1000);
    await line.say('555');
    await line.wait(1600);
    expect(told).toEqual(['started speech-1', 'heard speech-1: 312 555']);
    expect(speech.recognised.at(-1)?.hint.expect).toBe('digits');
  });

  test('a halting caller has one guess running at a time, and is heard whole', async () => {
    const { speech, line, told, delay } = open();
    speech.beforeRecognition = () => delay(2000);
    for (const word of ['one', 'two', 'three', 'four']) {
      await line.say(word);
      await line.wait(400);
    }
    await line.wait(3000);
    expect(speech.recognised.map(({ text }) => text)).toEqual(['one', 'one two three four']);
    expect(told).toEqual(['started speech-1', 'heard speech-1: one two three four']);
  });

  test('turns are reported in spoken order, however slow the first is', async () => {
    const { speech, line, told, delay } = open();
    speech.beforeRecognition = (text) => delay(text === 'yes' ? 3000 : 0);
    for (const text of ['yes', 'no wait']) {
      await line.say(text);
      await line.wait(1000);
    }
    await line.wait(2000);
    expect(told.slice(2)).toEqual(['heard speech-1: yes', 'heard speech-2: no wait']);
  });

  test('sound with no words is still answered with a heard', async () => {
    const { line, told } = open();
    await line.make(cough(300));
    await line.wait(1000);
    expect(told).toEqual(['started speech-1', 'heard speech-1: ']);
  });

  test('frames that stop in mid-speech end the turn, and frames that are only late do not', async () => {
    const { line, told, clock } = open();
    await line.say('call');
    await clock.advance(900);
    await line.say('me');
    await clock.advance(1200);
    expect(told).toEqual(['started speech-1', 'doubted speech-1: call me']);
    expect(clock.pending()).toBe(0);
  });

  test.each([
    [0, 300, 'heard'],
    [0, 500, 'doubted'],
    [40, 900, 'doubted'],
    [300, 900, 'doubted'],
    [40, 1200, 'doubted'],
    [1000, 1200, 'heard'],
  ])('a word, %i ms of silence and %i ms with no frames is %s', async (silentMs, lostMs, verdict) => {
    const { line, told, clock } = open();
    await line.say('yes');
    await line.wait(silentMs);
    await clock.advance(lostMs);
    await line.wait(1000);
    expect(told).toEqual(['started speech-1', `${verdict} speech-1: yes`]);
  });

  test.each([
    ['always stops its frames in silence', 0, 'heard'],
    ['has been steady', 1000, 'doubted'],
  ])('on a line that %s, later gaps are judged by that', async (_, silentMs, verdict) => {
    const { line, told, clock } = open();
    await line.say('hello');
    await line.wait(silentMs);
    await clock.advance(1200);
    for (const word of ['yes', 'please']) {
      await line.say(word);
      await clock.advance(1200);
    }
    expect(told.slice(2).filter((each) => !each.startsWith('started'))).toEqual([
      `${verdict} speech-2: yes`,
      `${verdict} speech-3: please`,
    ]);
  });

  test('a stall of this process, after which a timer fires before the frames are read, doubts nothing', async () => {
    const { line, told, clock } = open();
    await line.say('yes');
    clock.stall(3000);
    await clock.advance(0);
    await line.wait(1000);
    expect(told).toEqual(['started speech-1', 'heard speech-1: yes']);
  });

  test('a lost turn is doubted, and only two running fail the voice', async () => {
    const { speech, line, told } = open();
    speech.beforeRecognition = async (text) => text === 'lost' && crash();
    for (const text of ['lost', 'fine', 'lost', 'lost']) {
      await line.say(text);
      await line.wait(1000);
    }
    expect(told.filter((each) => !each.startsWith('started'))).toEqual([
      'doubted speech-1: ',
      'heard speech-2: fine',
      'doubted speech-3: ',
      'doubted speech-4: ',
      'failed: Speech recognition failed on 2 turns running: it crashed',
    ]);
  });
});

describe('speaking', () => {
  test('sentences are rendered ahead, played in order, and reported when each utterance has played', async () => {
    const { speech, line, told, play, delay } = open();
    speech.beforeSynthesis = (text) => delay(text === 'Dr. Chen is in.' ? 100 : 0);
    play(1, 'Dr. Chen is in. She is free.');
    play(2, 'Shall I?');
    await line.until('Chen');
    expect(speech.synthesised).toEqual(['Dr. Chen is in.', 'She is free.', 'Shall I?']);
    await line.until('free.');
    expect(told).toEqual([]);
    await line.until('Shall');
    expect(told).toEqual(['played 1']);
    await line.wait(500);
    expect(line.heard).toBe('Dr. Chen is in. She is free. Shall I?');
    expect(told).toEqual(['played 1', 'played 2']);
  });

  test.each([
    ['I have Monday, January 4th at 8 AM;', 'or Tuesday, January 5th at 10 AM; or Wednesday at 2 PM.'],
    ['So that is a cleaning on Monday, January 4th, 2027,', 'for Sarah Miller, that is M, I, L, L, E, R.'],
    ['Sorry, but your surname is spelled M, I, L, L, E, R, is it?'],
  ])('a long first sentence is heard from its first break, before the rest is made: %s', async (...pieces) => {
    const { speech, line, told, play, delay } = open();
    speech.beforeSynthesis = (text) => delay(text === pieces[0] ? 0 : 500);
    play(1, pieces.join(' '));
    await line.wait(100);
    expect(line.queuedMs).toBeGreaterThan(0);
    await line.wait(20_000);
    expect([speech.synthesised, line.heard, told]).toEqual([pieces, pieces.join(' '), ['played 1']]);
  });

  test('stop abandons what was playing, rendering and waiting', async () => {
    const { speech, line, told, play, voice, delay } = open();
    speech.beforeSynthesis = () => delay(300);
    play(1, 'First of all. Second. Third.');
    await line.until('First');
    voice.stop();
    expect(line.queuedMs).toBe(0);
    play(2, 'Instead.');
    await line.wait(2000);
    expect(line.heard).toBe('First Instead.');
    expect(speech.synthesised).not.toContain('Third.');
    expect(told).toEqual(['played 2']);
  });

  test('a prepared line waits for live speech, and is not rendered again', async () => {
    const { speech, line, play, voice } = open();
    play(1, 'One. Two.');
    voice.prepare?.('Later.', false);
    await line.wait(1000);
    expect(speech.synthesised).toEqual(['One.', 'Two.', 'Later.']);
    expect(line.heard).toBe('One. Two.');
    play(2, 'Later.');
    await line.until('Later.');
    expect(speech.synthesised).toHaveLength(3);
  });

  test('only a reusable line is kept for the next call', async () => {
    const first = open();
    for (const { line, play } of [first, open(first.speech, first.path)]) {
      play(1, 'Hello.', true);
      play(2, 'Dana Reyes.');
      await line.until('Hello. Dana Reyes.');
    }
    expect(first.speech.synthesised).toEqual(['Hello.', 'Dana Reyes.', 'Dana Reyes.']);
  });

  test('one failure is retried, and a second fails the voice rather than skip a sentence', async () => {
    const { speech, line, told, play } = open();
    speech.beforeSynthesis = async (text) => (speech.synthesised.length === 1 || text === 'Broken.') && crash();
    play(1, 'Fine. Broken. After.');
    await line.wait(1000);
    expect(line.heard).toBe('Fine.');
    expect(told).toEqual(['failed: Speech synthesis failed twice: it crashed']);
  });
});

test('a closed voice frees its detector and timer, and starts no more work', async () => {
  const { speech, line, told, play, clock } = open();
  await line.say('hello');
  play(1, 'One. Two.');
  line.ears.close();
  expect([speech.openDetectors, clock.pending()]).toEqual([0, 0]);
  await line.wait(2000);
  expect([speech.recognised, speech.synthesised, line.heard, told]).toEqual([[], ['One.'], '', ['started speech-1']]);
});
