/** The load's audio. A caller's frame carries its call and its number in samples that are too quiet to be a voice. */
import { randomBytes } from 'node:crypto';

export const BYTES_PER_MS = 8;
export const FRAME_MS = 20;
export const FRAME_BYTES = FRAME_MS * BYTES_PER_MS;
const TAG_SAMPLES = 6;
const SILENCE = 0xff;

/** μ-law is inverted: a voice at about -12 dBFS, a street behind the caller at -35, and the hiss of a phone line at -55. */
const VOICE = Buffer.from(randomBytes(FRAME_BYTES).map((byte) => (byte & 0x8f) | 0x20));
const NOISE = Buffer.from(randomBytes(FRAME_BYTES).map((byte) => (byte & 0x8f) | 0x50));
const HISS = Buffer.from(randomBytes(FRAME_BYTES).map((byte) => (byte & 0x8f) | 0x70));

const SPEECH = randomBytes(20_000 * BYTES_PER_MS);
export const LINE_AUDIO = Buffer.alloc(20_000 * BYTES_PER_MS, 0x2a);

export interface Spoken {
  /** No two stretches of speech are alike, so a caller can check each byte that it gets. */
  audio: Buffer;
  words: { text: string; atMs: number }[];
}

/** Words of equal length, with a pause between sentences, that last `ms` in all. A closing mark is at its word's end. */
export function spoken(sentences: string[], ms: number, pauseMs: number): Spoken {
  const audio = Buffer.from(SPEECH.subarray(0, ms * BYTES_PER_MS));
  const wordMs = (ms - pauseMs * (sentences.length - 1)) / sentences.join(' ').split(' ').length;
  const words: Spoken['words'] = [];
  let count = 0;
  for (const [index, sentence] of sentences.entries()) {
    const nowMs = (): number => Math.round(count * wordMs) + index * pauseMs;
    if (index > 0) audio.fill(SILENCE, (nowMs() - pauseMs) * BYTES_PER_MS, nowMs() * BYTES_PER_MS);
    for (const word of sentence.slice(0, -1).split(' ')) {
      words.push({ text: count > 0 ? ` ${word}` : word, atMs: nowMs() });
      count++;
    }
    words.push({ text: sentence.slice(-1), atMs: nowMs() - 1 });
  }
  return { audio, words };
}

export function callerFrame(call: number, frame: number, voiced: boolean, noisy: boolean): string {
  const samples = voiced ? VOICE : noisy ? NOISE : HISS;
  for (let at = 0; at < TAG_SAMPLES; at++) {
    samples[at] = 0xf0 | (call >> (at * 4));
    samples[TAG_SAMPLES + at] = 0xf0 | (frame >> (at * 4));
  }
  return samples.toString('base64');
}

function readTag(audio: Buffer, start: number): number {
  let value = 0;
  for (let at = 0; at < TAG_SAMPLES; at++) value |= (audio.readUInt8(start + at) & 0x0f) << (at * 4);
  return value;
}

export const callOf = (audio: Buffer, start: number): number => readTag(audio, start);
export const numberOf = (audio: Buffer, start: number): number => readTag(audio, start + TAG_SAMPLES);
export const isVoiced = (audio: Buffer, start: number): boolean => !(audio.readUInt8(start + FRAME_BYTES - 1) & 0x40);

/** Whether a frame from here is the start of a pause between sentences. Speech may have ended on a faint sample. */
export const isPause = (audio: Buffer, at: number): boolean =>
  audio.subarray(at + 2 * BYTES_PER_MS, at + FRAME_BYTES).every((byte) => byte === SILENCE);
