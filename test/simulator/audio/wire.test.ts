import { expect, test } from 'vitest';
import { openWire } from '../../../src/simulator/audio/wire.js';
import { seeded } from '../../../src/simulator/random.js';
import { decodeMulaw, level } from '../../../src/speech/audio.js';
import { silence, tone } from '../../speech/sounds.js';

const carried = (samples: Int16Array, seed = 1): Int16Array => decodeMulaw(openWire(seeded(seed))(samples));

test('the line passes the telephone band, and little outside it', () => {
  const [low, middle, high] = [80, 1000, 3900].map((hz) => level(carried(tone(500, hz, 10_000))));
  expect(middle).toBeGreaterThan(level(tone(500, 1000, 10_000)) * 0.49);
  expect(Math.max(low, high)).toBeLessThan(middle / 10);
});

test('a quiet line has noise, which the seed decides', () => {
  expect(level(carried(silence(1000)))).toBeCloseTo(100, -1);
  expect(carried(silence(100))).toEqual(carried(silence(100)));
  expect(carried(silence(100))).not.toEqual(carried(silence(100), 2));
});
