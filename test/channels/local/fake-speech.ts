/** Speech with no models: each word is 200 ms of loud μ-law whose first frame says which word it is. */
import { decodeMulaw, encodeMulaw, joinSamples, level, PHONE_RATE } from '../../../src/speech/audio.js';
import type { Audio, RecognitionHint, Speech } from '../../../src/speech/types.js';
import { FRAME_SAMPLES } from '../../../src/speech/voice-detector.js';

export const WORD_MS = 200;
const LOUD = 0x10;
const WORD_START = 0x11;
const BASE = 100;
const words: string[] = [];

/** Loud, and no word. */
export function cough(durationMs: number): Int16Array {
  return decodeMulaw(Buffer.alloc((PHONE_RATE * durationMs) / 1000, LOUD));
}

export function spoken(text: string): Int16Array {
  const parts = text.split(' ').map((word) => {
    const id = words.includes(word) ? words.indexOf(word) : words.push(word) - 1;
    const samples = cough(WORD_MS);
    samples.set(decodeMulaw(Uint8Array.of(WORD_START, Math.floor(id / BASE), id % BASE)));
    return samples;
  });
  return joinSamples(parts);
}

export function wordsIn(samples: Int16Array): string {
  const bytes = encodeMulaw(samples);
  const found: string[] = [];
  for (let at = 0; at < bytes.length; at += FRAME_SAMPLES) {
    if (bytes[at] === WORD_START) found.push(words[bytes[at + 1] * BASE + bytes[at + 2]]);
  }
  return found.join(' ');
}

export class FakeSpeech implements Speech {
  readonly synthesised: string[] = [];
  readonly recognised: { text: string; hint: RecognitionHint }[] = [];
  openDetectors = 0;
  /** Awaited before each job, so that a test can delay it or make it fail. */
  beforeSynthesis = async (_text: string): Promise<unknown> => undefined;
  beforeRecognition = async (_text: string): Promise<unknown> => undefined;

  async synthesize(text: string): Promise<Audio> {
    this.synthesised.push(text);
    await this.beforeSynthesis(text);
    return { samples: spoken(text), sampleRate: PHONE_RATE };
  }

  async recognize({ samples }: Audio, hint: RecognitionHint): ReturnType<Speech['recognize']> {
    const text = wordsIn(samples);
    this.recognised.push({ text, hint });
    await this.beforeRecognition(text);
    return { text, sure: true };
  }

  openDetector(): ReturnType<Speech['openDetector']> {
    this.openDetectors++;
    return { hasVoice: (frame) => level(frame) > 0, close: () => void this.openDetectors-- };
  }

  async close(): Promise<void> {}
}
