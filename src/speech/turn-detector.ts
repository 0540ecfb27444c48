import type { Completeness, Expectation } from '../language/expectation.js';
import { joinSamples, level, PHONE_RATE } from './audio.js';
import type { Audio, VoiceDetector } from './types.js';
import { FRAME_MS, FRAME_SAMPLES } from './voice-detector.js';

export type TurnEvent =
  | { type: 'speech_started' }
  /** The turn may be over: recognition of `audio` can start. */
  | { type: 'pause'; audio: Audio }
  /** It wasn't. What was recognised at the pause is stale. */
  | { type: 'resumed' }
  /** With `sameAsPause`, `audio` is that of the last pause, so its recognition stands. */
  | { type: 'speech_ended'; audio: Audio; sameAsPause: boolean };

/** The silence that ends a turn. People stop between groups of digits or letters, and to think during a message. */
const END_OF_TURN_MS: Record<Expectation, number> = {
  // Longer than the comma in "Yes, but make it ten".
  yes_no: 900,
  choice: 700,
  open: 800,
  when: 800,
  name: 800,
  birth_date: 1100,
  digits: 1500,
  spelling: 1500,
  email: 1500,
  address: 1500,
  message: 1500,
};

/**
 * The silence that ends a turn whose words have been read by then. A yes may yet have a "but", and a birth date or a
 * dictation that seems whole may lack its end, so those are never hurried.
 */
const ONCE_READ_MS: Record<Completeness, Partial<Record<Expectation, number>>> = {
  whole: { open: 700, when: 700, name: 700 },
  partial: { open: 1500, when: 1500, name: 1500, choice: 1500, yes_no: 1500, birth_date: 1500 },
};

/** No shorter than the onset window, or the speech before it would count as speech resuming. */
const PAUSE_MS = 200;
const PRE_ROLL_MS = 300;
const MAX_UTTERANCE_MS = 28_000;
/** Speech starts, or resumes, with this much voice within the onset window. A click has less. */
const START_VOICE_MS = 100;
const RESUME_VOICE_MS = 60;
const ONSET_WINDOW_MS = 200;
/** The quietest frame in this time is the line's noise. Speech always dips between words, and hum never does. */
const NOISE_WINDOW_MS = 1500;
/** A voice is 8 dB over the noise, and over -54 dBFS. */
const VOICE_OVER_NOISE = 2.5;
const MIN_VOICE_LEVEL = 65;
/** About -32 dBFS. Anything steady that is louder may be a caller, so the voice detector alone judges it. */
const MAX_NOISE_LEVEL = 800;

type Paused = { name: 'paused'; audio: Audio; completeness?: Completeness };
type State = { name: 'waiting' } | { name: 'speaking' } | Paused;

/** Finds a caller's turns in 8 kHz audio. Time is counted in samples, so the sizes and timing of chunks don't matter. */
export class TurnDetector {
  readonly #detector: VoiceDetector;
  #state: State = { name: 'waiting' };
  #expectation: Expectation = 'open';
  #leftover: Int16Array = new Int16Array();
  /** The pre-roll while waiting, and then the utterance. */
  #frames: Int16Array[] = [];
  #silenceMs = 0;
  #recentVoice: boolean[] = [];
  readonly #recentLevels: number[] = [];

  /** The detector stays its opener's to close. */
  constructor(detector: VoiceDetector) {
    this.#detector = detector;
  }

  /** Applies at once, to a turn in progress too. */
  expect(expectation: Expectation): void {
    this.#expectation = expectation;
  }

  /** Says what the words before this pause amount to. It is forgotten if the caller goes on. */
  judge(completeness: Completeness | undefined): void {
    if (this.#state.name === 'paused') this.#state.completeness = completeness;
  }

  push(samples: Int16Array): TurnEvent[] {
    const pending = joinSamples([this.#leftover, samples]);
    const events: TurnEvent[] = [];
    let at = 0;
    for (; at + FRAME_SAMPLES <= pending.length; at += FRAME_SAMPLES) {
      const event = this.#step(pending.slice(at, at + FRAME_SAMPLES));
      if (event) events.push(event);
    }
    this.#leftover = pending.slice(at);
    return events;
  }

  #step(frame: Int16Array): TurnEvent | undefined {
    const voiced = this.#hasVoice(frame);
    this.#frames.push(frame);
    this.#recentVoice.push(voiced);
    keepLast(this.#recentVoice, ONSET_WINDOW_MS);
    const recentVoiceMs = this.#recentVoice.filter(Boolean).length * FRAME_MS;
    const state = this.#state;

    if (state.name === 'waiting') {
      keepLast(this.#frames, PRE_ROLL_MS + ONSET_WINDOW_MS);
      return recentVoiceMs >= START_VOICE_MS ? this.#speak('speech_started') : undefined;
    }
    const full = this.#frames.length * FRAME_MS >= MAX_UTTERANCE_MS;
    if (state.name === 'speaking') {
      if (full) return this.#end(this.#utterance(), false);
      this.#silenceMs = voiced ? 0 : this.#silenceMs + FRAME_MS;
      if (this.#silenceMs < PAUSE_MS) return undefined;
      this.#state = { name: 'paused', audio: this.#utterance() };
      return { type: 'pause', audio: this.#state.audio };
    }
    if (full) return this.#end(state.audio, true);
    if (recentVoiceMs >= RESUME_VOICE_MS) return this.#speak('resumed');
    this.#silenceMs += FRAME_MS;
    // A voiced frame may be the start of a word, so the turn never ends on one.
    return !voiced && this.#silenceMs >= this.#endOfTurnMs(state) ? this.#end(state.audio, true) : undefined;
  }

  #endOfTurnMs({ completeness }: Paused): number {
    return (completeness && ONCE_READ_MS[completeness][this.#expectation]) ?? END_OF_TURN_MS[this.#expectation];
  }

  #speak(type: 'speech_started' | 'resumed'): TurnEvent {
    this.#state = { name: 'speaking' };
    this.#silenceMs = 0;
    return { type };
  }

  #end(audio: Audio, sameAsPause: boolean): TurnEvent {
    this.#state = { name: 'waiting' };
    // What the turn didn't take is the next one's pre-roll.
    this.#frames = this.#frames.slice(audio.samples.length / FRAME_SAMPLES);
    this.#recentVoice = [];
    return { type: 'speech_ended', audio, sameAsPause };
  }

  #utterance(): Audio {
    return { samples: joinSamples(this.#frames), sampleRate: PHONE_RATE };
  }

  #hasVoice(frame: Int16Array): boolean {
    const loudness = level(frame);
    this.#recentLevels.push(loudness);
    keepLast(this.#recentLevels, NOISE_WINDOW_MS);
    const threshold = Math.max(MIN_VOICE_LEVEL, Math.min(MAX_NOISE_LEVEL, ...this.#recentLevels) * VOICE_OVER_NOISE);
    // The detector adapts to the line, so it hears every frame.
    return this.#detector.hasVoice(frame) && loudness >= threshold;
  }
}

function keepLast(frames: unknown[], durationMs: number): void {
  frames.splice(0, frames.length - durationMs / FRAME_MS);
}
