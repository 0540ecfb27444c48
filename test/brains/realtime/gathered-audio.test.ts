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
