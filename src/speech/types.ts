import type { Expectation } from '../language/expectation.js';

/** Mono 16-bit samples. */
export interface Audio {
  samples: Int16Array;
  sampleRate: number;
}

export interface RecognitionHint {
  expect: Expectation;
  /** Words that this business's callers use: its services, providers and staff. */
  vocabulary: string[];
}

export interface Recognition {
  /** Empty when the audio held no words. */
  text: string;
  /** False when the recogniser doubts its own reading. A doubted turn is never consent. */
  sure: boolean;
}

export interface Recognizer {
  recognize(audio: Audio, hint: RecognitionHint): Promise<Recognition>;
}

export interface Synthesizer {
  /** Speaks one sentence or more, as 8 kHz samples. */
  synthesize(text: string): Promise<Audio>;
}

/** Judges 20 ms frames of one caller's 8 kHz audio. It keeps state, so each call opens its own. */
export interface VoiceDetector {
  hasVoice(frame: Int16Array): boolean;
  close(): void;
}

/** Everything the `local` voice path needs. One instance serves every call. */
export interface Speech extends Recognizer, Synthesizer {
  openDetector(): VoiceDetector;
  close(): Promise<void>;
}
