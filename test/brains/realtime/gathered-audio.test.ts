import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { GatheredAudio } from '../../../src/brains/realtime/gathered-audio.js';

test('it holds the deltas and nothing else, as it grows and when one is not base64', () => {
  const audio = new GatheredAudio();
  const deltas = [800, 1, 40_000, 0, 90_000].map((bytes) => randomBytes(bytes));
  for (const delta of deltas) {
    audio.add(delta.toString('base64'));
    audio.add('!'.repeat(100));
  }
  expect(audio.bytes.equals(Buffer.concat(deltas))).toBe(true);
});

test('released audio gives its memory up, and takes no other audio with it', () => {
  const [heard, other] = [new GatheredAudio(), new GatheredAudio()];
  for (const audio of [heard, other]) audio.add('AAEC');
  const { buffer } = heard.bytes;
  heard.release();
  heard.release();
  expect([buffer.byteLength, heard.ms, [...other.bytes]]).toEqual([0, 0, [0, 1, 2]]);
});
