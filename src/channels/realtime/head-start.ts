/** How much of a response's audio may be played while the rest of its transcript has yet to clear the gate. */
import type { Clock } from '../../actions/clock.js';
import { BYTES_PER_MS, QUIET_BITS } from '../../brains/realtime/gathered-audio.js';
import type { Speech } from '../../brains/realtime/speech.js';

/** 400 words a minute, or 28 letters a second: more than twice the pace of ordinary speech. */
const FASTEST_MS_A_WORD = 150;
const FASTEST_MS_A_LETTER = 35;
/** "No" takes no less time to say than "yes": each is a syllable. */
const LETTERS_A_SYLLABLE = 3;
/** A pause that comes later than this is not the one that ends the cleared words. */
const SLOWEST_MS_A_WORD = 500;
const SLOWEST_START_MS = 400;
/** Longer than the silence inside a word, before a "t" or a "k". */
const PAUSE_BYTES = 150 * BYTES_PER_MS;
const ORDINARY_PAUSE_MS = 350;
/** With less than this in hand, playback is about to run out in the middle of a word. */
const LOW_MS = 400;

/** The least and the most time that some words can take to say. */
export interface Span {
  shortestMs: number;
  longestMs: number;
}

export function spanOf(text: string): Span {
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{N}'’]*/gu) ?? [];
  const letters = Math.max(LETTERS_A_SYLLABLE, words.join('').length);
  return {
    shortestMs: Math.min(words.length * FASTEST_MS_A_WORD, letters * FASTEST_MS_A_LETTER),
    longestMs: SLOWEST_START_MS + words.length * SLOWEST_MS_A_WORD,
  };
}

/** Where the first pause inside the span begins. */
function pauseMs(audio: Buffer, { shortestMs, longestMs }: Span): number | undefined {
  const last = Math.min(longestMs * BYTES_PER_MS, audio.length - PAUSE_BYTES);
  // Backwards from where a pause would end, so that each sound rules out every start before it.
  for (let start = shortestMs * BYTES_PER_MS; start <= last; ) {
    let at = start + PAUSE_BYTES;
    while (at > start && ((audio[at - 1] as number) & QUIET_BITS) === QUIET_BITS) at--;
    if (at === start) return Math.floor(start / BYTES_PER_MS);
    start = at;
  }
  return undefined;
}

export class HeadStart {
  /** The audio that was in hand when it was first seen, from which its speed is measured. */
  private first: { atMs: number; audioMs: number } | undefined;
  private furthestMs = 0;

  constructor(
    private readonly speech: Speech,
    private readonly clock: Clock,
  ) {}

  /** To be called as the audio arrives. */
  watch(): void {
    if (this.first || this.speech.audio.length === 0) return;
    this.first = { atMs: this.clock.nowMs(), audioMs: this.speech.audio.length / BYTES_PER_MS };
  }

  /**
   * As long as the cleared words must last. When that is running out, it reaches on towards the pause that ends them.
   * A speaker may have run through the full stop, so it never reaches past words that are known and pass the gate too.
   */
  allowedMs(cleared: Span, heardMs: number): number {
    const { speech } = this;
    const { shortestMs, longestMs } = cleared;
    if (shortestMs - heardMs >= LOW_MS) return shortestMs;
    const { pausedAtMs = -1 } = speech;
    const inStep = speech.cleared.length === 1 && pausedAtMs >= shortestMs && pausedAtMs <= longestMs;
    const endMs = pauseMs(speech.audio, cleared) ?? (inStep ? pausedAtMs : undefined);
    const next = endMs === undefined ? undefined : speech.nextWords();
    if (endMs === undefined || !next) {
      return shortestMs >= LOW_MS || (inStep && this.nextWordComesIn(shortestMs, pausedAtMs)) ? shortestMs : 0;
    }
    // At any other pause the words may be behind the audio, so the gate must see what the last one leads to.
    const words = endMs === pausedAtMs ? next : next.split(/\s+/).slice(0, -1).join(' ');
    const allowedMs = Math.min(endMs, spanOf([...speech.cleared, words].join(' ')).shortestMs);
    // Once it has reached the pause, later words are not in it.
    if (allowedMs > Math.max(shortestMs, this.furthestMs)) speech.risk(words);
    this.furthestMs = Math.max(allowedMs, this.furthestMs);
    return allowedMs;
  }

  /** Whether, at the audio's speed so far, the word after an ordinary pause is due within this time. */
  private nextWordComesIn(withinMs: number, pausedAtMs: number): boolean {
    if (!this.first || !this.speech.awaitsNextWord) return false;
    const audioMs = this.speech.audio.length / BYTES_PER_MS;
    const speed = (audioMs - this.first.audioMs) / (this.clock.nowMs() - this.first.atMs);
    const waitMs = (pausedAtMs + ORDINARY_PAUSE_MS - audioMs) / speed;
    return waitMs > 0 && waitMs <= withinMs;
  }
}
