import { decodeMulaw, encodeMulaw, joinSamples, PHONE_RATE, toSamples } from '../../src/speech/audio.js';
import type { Audio } from '../../src/speech/types.js';

export function sound(durationMs: number, at: (seconds: number) => number, rate = PHONE_RATE): Int16Array {
  return toSamples(Array.from({ length: (rate * durationMs) / 1000 }, (_, index) => at(index / rate)));
}

export function tone(durationMs: number, hz = 300, amplitude = 8000, rate = PHONE_RATE): Int16Array {
  return sound(durationMs, (seconds) => amplitude * Math.sin(2 * Math.PI * hz * seconds), rate);
}

export function silence(durationMs: number): Int16Array {
  return sound(durationMs, () => 0);
}

/** Seeded noise under an envelope. The nearer `smoothing` is to 1, the duller it sounds. */
export function noise(durationMs: number, envelope: (seconds: number) => number, smoothing = 0): Int16Array {
  let seed = 1;
  let value = 0;
  return sound(durationMs, (seconds) => {
    seed = (seed * 16807) % 2147483647;
    value = smoothing * value + (seed / 2147483647) * 2 - 1;
    return value * envelope(seconds);
  });
}

/** As a turn arrives from a phone: through μ-law, with a little quiet on each side. */
export function overPhone(samples: Int16Array): Audio {
  return {
    samples: decodeMulaw(encodeMulaw(joinSamples([silence(300), samples, silence(200)]))),
    sampleRate: PHONE_RATE,
  };
}
