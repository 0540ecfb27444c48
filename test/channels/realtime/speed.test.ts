import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { EarlyLinks } from '../../../src/channels/realtime/early-links.js';
import { Playhead } from '../../../src/channels/realtime/playhead.js';
import { QuietAudio } from '../../../src/channels/realtime/quiet-audio.js';
import { mediaStream } from '../../../src/channels/twilio/media-stream.js';
import { readSettings } from '../../../src/desk/settings.js';
import { fakeClock } from '../../support/clock.js';
import { startRealtime } from '../../support/openai-realtime.js';
import { until } from './bridged.js';

test('quiet frames are joined, a sound and the silence after it go at once, and no byte is lost', () => {
  const passed: Buffer[] = [];
  const audio = new QuietAudio((payload) => passed.push(Buffer.from(payload, 'base64')));
  const frames = [...Array(13).fill(0xff), 0x20, 0xff, 0xfe].map((byte) => Buffer.alloc(160, byte));
  for (const frame of frames) audio.add(frame.toString('base64'));
  expect(passed.map(({ length }) => length / 160)).toEqual([10, 3, 1, 1, 1]);
  expect(Buffer.concat(passed)).toEqual(Buffer.concat(frames));
});

test('inside a turn frames go in pairs, and singly again before its silence is long enough to end it', () => {
  const passed: Buffer[] = [];
  const audio = new QuietAudio((payload) => passed.push(Buffer.from(payload, 'base64')));
  const frames = [...Array(6).fill(0x20), ...Array(25).fill(0xff)].map((byte) => Buffer.alloc(160, byte));
  for (const [index, frame] of frames.entries()) {
    if (index === 2) audio.speechStarted();
    audio.add(frame.toString('base64'));
  }
  expect(passed.map(({ length }) => length / 160)).toEqual([1, 1, ...Array(11).fill(2), ...Array(7).fill(1)]);
  expect(Buffer.concat(passed)).toEqual(Buffer.concat(frames));
});

test('a frame of any size is passed on whole and in its place', () => {
  const passed: Buffer[] = [];
  const audio = new QuietAudio((payload) => passed.push(Buffer.from(payload, 'base64')));
  const frames = [Buffer.alloc(160, 0x20), Buffer.alloc(160, 0x21), Buffer.alloc(9000, 0xff)];
  for (const frame of frames) {
    audio.add(frame.toString('base64'));
    audio.speechStarted();
  }
  expect(Buffer.concat(passed)).toEqual(Buffer.concat(frames));
});

test('nothing counts as heard before a mark returns, nor past the next that has not', async () => {
  const [clock, marks] = [fakeClock(0), [] as (() => void)[]];
  const line = {
    canTransfer: true,
    send() {},
    mark: (played: () => void) => marks.push(played),
    clear() {},
    leave() {},
  };
  const playhead = new Playhead(line, clock);
  playhead.send(Buffer.alloc(3000 * 8), Number.POSITIVE_INFINITY);
  await clock.advance(500);
  expect(playhead.heardMs).toBe(0);
  marks[0]?.();
  await clock.advance(300);
  expect(playhead.heardMs).toBe(500);
  await clock.advance(5000);
  expect(playhead.heardMs).toBe(1200);
});

test('an early session is kept for its call, and closed if the stream never comes', async () => {
  const openai = await startRealtime();
  onTestFinished(() => openai.close());
  const { model, realtime } = readSettings(openai.env);
  if (!model) throw new Error('There is no model.');
  const clock = fakeClock(0);
  const options = { ...realtime, model, instructions: 'Hello', speaks: true, clock, log: pino({ level: 'silent' }) };
  const early = new EarlyLinks();
  early.open('came', options);
  const link = early.take('came');
  await until(() => expect(link?.session).toBeDefined());
  link?.close();
  early.open('lost', options);
  await clock.advance(5000);
  expect(early.take('lost')).toBeUndefined();
});

test('the short cut takes only well-formed media frames', () => {
  const frame = (payload: string): string => `{"event":"media","media":{"chunk":"1","payload":"${payload}"}}`;
  expect(mediaStream.recognise?.(frame('/w=='))).toEqual(mediaStream.read(JSON.parse(frame('/w=='))));
  for (const text of [frame('a"b'), frame('a=b'), `${frame('/w==')}x`, frame('/w==').slice(0, -1)]) {
    expect(mediaStream.recognise?.(text)).toBeUndefined();
  }
});

test('the short cut takes only well-formed marks', () => {
  const mark = (name: string): string =>
    `{"event":"mark","sequenceNumber":"4","streamSid":"MZ1","mark":{"name":"${name}"}}`;
  expect(mediaStream.recognise?.(mark('12'))).toEqual(mediaStream.read(JSON.parse(mark('12'))));
  for (const text of [mark('1"2'), `${mark('12')}}`]) expect(mediaStream.recognise?.(text)).toBeUndefined();
});
