/** What a telephone line does to a voice. */
import { encodeMulaw, PHONE_RATE, toSamples } from '../../speech/audio.js';
import type { Random } from '../random.js';

const LOW_HZ = 300;
const HIGH_HZ = 3400;
/** About -50 dBFS. */
const NOISE_LEVEL = 100;
/** A prime, so that the noise doesn't come round in step with the frames. */
const NOISE_SAMPLES = 16_001;
const MAX_LOSS_DB = 6;

/** A second-order Butterworth section. It keeps state, so it takes one stream. */
function filter(passes: 'low' | 'high', cutoffHz: number): (sample: number) => number {
  const k = Math.tan((Math.PI * cutoffHz) / PHONE_RATE);
  const scale = 1 / (1 + Math.SQRT2 * k + k * k);
  const b0 = passes === 'low' ? k * k * scale : scale;
  const b1 = passes === 'low' ? 2 * b0 : -2 * b0;
  const [a1, a2] = [2 * (k * k - 1) * scale, (1 - Math.SQRT2 * k + k * k) * scale];
  let [first, second] = [0, 0];
  return (sample) => {
    const output = b0 * sample + first;
    first = b1 * sample - a1 * output + second;
    second = b0 * sample - a2 * output;
    return output;
  };
}

/** One call's line: 8 kHz samples go in, frame by frame, and μ-law comes out. */
export function openWire(random: Random): (frame: Int16Array) => Buffer {
  const gain = 10 ** (-random.below(MAX_LOSS_DB + 1) / 20);
  const peak = Math.round(NOISE_LEVEL * Math.sqrt(3));
  const noise = Array.from({ length: NOISE_SAMPLES }, () => random.below(2 * peak + 1) - peak);
  const [highPass, lowPass] = [filter('high', LOW_HZ), filter('low', HIGH_HZ)];
  let at = 0;
  const carry = (sample: number): number => lowPass(highPass(sample * gain)) + (noise[at++ % NOISE_SAMPLES] ?? 0);
  return (frame) => encodeMulaw(toSamples(Array.from(frame, carry)));
}
