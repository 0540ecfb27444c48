import { readFileSync, statSync } from 'node:fs';
import { SetupError } from '../desk/settings.js';
import { PHONE_RATE, readWav, resample } from '../speech/audio.js';

/** One thing that the caller does. `label` is how it was written. */
export type Turn = { label: string } & (
  | { kind: 'line' }
  | { kind: 'keys'; keys: string }
  | { kind: 'recording'; samples: Int16Array }
);

const KEYS_PREFIX = 'keys:';
const MAX_WAV_MEGABYTES = 50;
const MAX_LINE_CHARACTERS = 2000;

export function readTurn(written: string): Turn {
  const label = written.trim();
  if (label.startsWith(KEYS_PREFIX)) {
    const keys = label.slice(KEYS_PREFIX.length);
    if (/^[\d*#]{1,64}$/.test(keys)) return { label, kind: 'keys', keys };
    throw new SetupError(`"${label}" must give 1 to 64 keys, from 0-9, * and #, as in keys:123#.`);
  }
  if (label.toLowerCase().endsWith('.wav')) return { label, kind: 'recording', samples: readRecording(label) };
  if (!/[\p{L}\p{N}]/u.test(label)) throw new SetupError(`The turn "${label}" has no words to say.`);
  if (label.length > MAX_LINE_CHARACTERS) {
    throw new SetupError(`A line may hold ${MAX_LINE_CHARACTERS} characters at most, not ${label.length}.`);
  }
  return { label, kind: 'line' };
}

function readRecording(path: string): Int16Array {
  try {
    if (statSync(path).size > MAX_WAV_MEGABYTES * 1e6) throw new Error(`It is over ${MAX_WAV_MEGABYTES} MB.`);
    const { samples } = resample(readWav(readFileSync(path)), PHONE_RATE);
    if (samples.length === 0) throw new Error('It holds no audio.');
    return samples;
  } catch (cause) {
    throw new SetupError(`Can't play ${path}. ${(cause as Error).message}`, { cause });
  }
}
