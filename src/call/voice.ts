import type { Completeness, Expectation } from '../language/expectation.js';
import type { ModelUsage, ToolSpec } from './brain.js';
import type { CallRecord } from './record.js';

/** No channel cuts speech for its length sooner than this. */
export const UNBROKEN_MS = 20_000;

/** Something for the caller to hear. It has passed the speech gate. */
export interface Utterance {
  id: number;
  text: string;
  /**
   * A `line` is rendered from its text. `model` is the sentence that the brain has just passed to `say`: a
   * speech-to-speech voice already has its audio.
   */
  source: 'line' | 'model';
  /** What stops it: the sound of the caller's voice, only their words, or nothing. The call decides; this informs. */
  interrupt: 'voice' | 'words' | 'never';
  /** It holds nothing personal, so its audio may be kept for other calls. */
  reusable: boolean;
}

/** Why the agent is leaving the line. After `transfer` and `fallback`, the caller is still on it. */
export type Departure = 'hang_up' | 'transfer' | 'fallback';

/** The call's side of a channel: a phone stream, a relay, a terminal. No method may throw. */
export interface Voice {
  /** The caller types: there is no echo, and silence is not timed. */
  readonly typed: boolean;
  readonly canTransfer: boolean;
  /** Queues an utterance behind the others. Report `played` once the caller has heard all of it. */
  play(utterance: Utterance): void;
  /** Drops at once whatever is playing or queued. None of it may be reported as `played`. */
  stop(): void;
  /** This line is likely to be played soon. */
  prepare?(text: string, reusable: boolean): void;
  /** What the caller's next words are likely to be. Comes with the question, before it has played. */
  expect?(expectation: Expectation): void;
  /** Everything has played, and the call waits for the caller. */
  listen?(): void;
  /** Words whose final form has not come. They are read for an emergency when the caller hangs up. */
  interimWords?(): string;
  /** The last thing a call does. The record is on disk by then. */
  leave(departure: Departure): void;
}

export interface Heard {
  /** Final words only, never an interim transcript. Empty when there were none, or recognition failed. */
  text: string;
  /** False when the recogniser doubts them. Defaults to true. */
  sure?: boolean;
  /** Other ways that the recogniser read the same speech. One takes the place of `text` only if it tells of an emergency. */
  alternatives?: string[];
  /** The id that `speechStarted` was given. */
  speechId?: string;
}

export interface Foreseen {
  /** Empty when the call can't tell. */
  reply: Utterance[];
  completeness?: Completeness;
}

/** The channel's side of a call. Every method may be called at any time, and none throws. */
export interface Call {
  readonly record: Readonly<CallRecord>;
  /** Speaks first: the opening notice, or where a resumed call left off. Call it once the voice can report back. */
  begin(): void;
  /** The caller began to speak. Replies wait until a `heard` with this id, so always send one. */
  speechStarted(speechId: string): void;
  heard(heard: Heard): void;
  /**
   * Interim words whose final form is long in coming. They are read for an emergency, and for nothing else. `stale`
   * ones came a while ago, so they don't show that the caller is still talking.
   */
  overheard?(text: string, options?: { stale?: boolean }): void;
  /** What would come of the turn if it ended with these words. It changes nothing. */
  foresee?(heard: Heard): Promise<Foreseen>;
  pressed(key: string): void;
  played(utteranceId: number): void;
  /** The channel itself stopped playback, as ConversationRelay does. The call treats what was queued as unheard. */
  interrupted(): void;
  /** The voice can no longer speak or hear. The call saves its record and leaves with `fallback`. */
  voiceFailed(reason: string): void;
  /** The line is gone. An attempt under way still finishes. */
  hungUp(): void;
  charge(usage: ModelUsage): void;
  /** The tools that are usable now, for a model that starts answering before it is given the turn. */
  tools(): ToolSpec[];
  /** Resolves, after `leave`, when every write has settled and everything is stored. It never rejects. */
  readonly done: Promise<void>;
}
