import { seemsFinished, splitSentences, takeSentences } from '../../language/sentences.js';

export const BYTES_PER_MS = 8;
/** A μ-law byte is inverted. With both of these bits set, a sample is under about -39 dBFS. */
export const QUIET_BITS = 0x60;

/**
 * `open`: more may come. `whole`: every sentence of a completed transcript has cleared. `spoiled`: the audio can't be
 * trusted, so its cleared sentences are rendered afresh. `cut`: the caller will hear no more of it.
 */
export type SpeechState = 'open' | 'whole' | 'spoiled' | 'cut';

const FIRST_ROOM_BYTES = 4000 * BYTES_PER_MS;
/** Quiet that may be the start of a pause. It decides when a head start begins, never how long it is. */
const HUSH_BYTES = 40 * BYTES_PER_MS;
const MAY_END = /[.!?…\n]/;

const hasWords = (sentence: string): boolean => /[\p{L}\p{N}]/u.test(sentence);
const squash = (text: string): string => text.replace(/\s+/g, '');

/** One spoken item of a response: its audio, its transcript, and how much of that the gate has cleared. */
export class Speech {
  state: SpeechState = 'open';
  readonly cleared: string[] = [];
  /** How many of the cleared sentences the call has asked to play. */
  queued = 0;
  heardMs = 0;
  /** For playback: there is more audio, there are more words, or the state has changed. */
  onChange = (): void => {};
  /** For the conversation: the caller will not hear this item as the model made it. */
  onDropped = (): void => {};
  /** Whether the gate would let these words be heard, though their sentence is unfinished. */
  mayBegin = (_words: string): boolean => false;
  /** `bytes` is the part of `room` that is in use. */
  private room = Buffer.alloc(0);
  private bytes = 0;
  private begun = { words: '', allowed: true };
  /** Unfinished words that a head start has reached into, and how many sentences had cleared before them. */
  private risked: { words: string; after: number } | undefined;
  private streamed = '';
  /** `streamed`, as its complete sentences and the rest. */
  private taken: readonly string[] = [];
  private rest = '';
  /** The first sentence, if it was given when it seemed to pause: the next word comes only after the pause. */
  private early: string | undefined;
  private final: string | undefined;
  private revised = false;

  constructor(readonly itemId: string) {}

  get audio(): Buffer {
    return this.room.subarray(0, this.bytes);
  }

  /** Where the audio so far fell quiet, if it ends in what may be the start of a pause. */
  get hushMs(): number | undefined {
    const sounded = this.audio.findLastIndex((byte) => (byte & QUIET_BITS) !== QUIET_BITS) + 1;
    return sounded > 0 && this.bytes - sounded >= HUSH_BYTES ? sounded / BYTES_PER_MS : undefined;
  }

  /** The first sentence's words and its audio both stop as if it were over, though no word has come to prove it. */
  get seemsToPause(): boolean {
    return this.early === undefined && this.taken.length === 0 && seemsFinished(this.rest) && this.hushMs !== undefined;
  }

  /** The finished transcript, unless there is none or the server has given two that disagree. */
  get transcript(): string | undefined {
    return this.contradicted ? undefined : this.final;
  }

  get contradicted(): boolean {
    return this.revised || (this.final !== undefined && !squash(this.final).startsWith(squash(this.streamed)));
  }

  addAudio(payload: string): void {
    const needed = this.bytes + payload.length;
    if (needed > this.room.length) this.room = Buffer.concat([this.audio], Math.max(FIRST_ROOM_BYTES, 2 * needed));
    this.bytes += this.room.write(payload, this.bytes, 'base64');
    this.onChange();
  }

  addWords(delta: string): void {
    this.streamed += delta;
    this.rest += delta;
    if (!MAY_END.test(this.rest)) return;
    const { sentences, rest } = takeSentences(this.rest);
    this.taken = [...this.taken, ...sentences.filter(hasWords)];
    this.rest = rest;
  }

  finishWords(transcript: string): void {
    if (this.final !== undefined && squash(this.final) !== squash(transcript)) this.revised = true;
    this.final = transcript;
  }

  /** A transcript is also "done" when its response breaks off, so a bare ending counts only once that has completed. */
  sentences(completed: boolean): readonly string[] {
    if (this.final === undefined && !completed) {
      if (this.seemsToPause) this.takeEarly();
      return this.withEarly(this.taken);
    }
    const text = this.final ?? this.streamed;
    const sentences = completed || /[.!?]$/.test(text) ? splitSentences(text) : takeSentences(text).sentences;
    return this.withEarly(sentences.filter(hasWords));
  }

  /** Not one that the gate would hold, since it may be the front of one that passes. */
  private takeEarly(): void {
    const words = this.rest.trim();
    if (hasWords(words) && this.mayBegin(words)) this.early = words;
  }

  /** If the early sentence went on after all, the gate judges the whole of it, and only what is new is said. */
  private withEarly(sentences: readonly string[]): readonly string[] {
    const { early } = this;
    if (early === undefined || sentences[0] === early) return sentences;
    const [first, ...others] = sentences;
    if (first === undefined) return [early];
    if (!first.startsWith(early) || !this.mayBegin(first)) return sentences;
    return [early, first.slice(early.length).trim(), ...others].filter(hasWords);
  }

  /**
   * What is known of the sentence after those that are being played. The caller may hear it stop at any word, so the
   * gate must have nothing against any beginning of it.
   */
  nextWords(): string | undefined {
    if (this.state !== 'open' || this.taken.length === 0) return undefined;
    if (this.withEarly(this.taken).length !== this.queued) return undefined;
    const words = this.rest.trim();
    if (!words.startsWith(this.begun.words)) this.begun = { words: '', allowed: true };
    const { length: checked } = this.begun.words;
    const ends = [...words.matchAll(/\S+/g)].map((word) => word.index + word[0].length);
    const allowed = this.begun.allowed && ends.every((end) => end <= checked || this.mayBegin(words.slice(0, end)));
    this.begun = { words, allowed };
    return allowed ? words : undefined;
  }

  risk(words: string): void {
    this.risked = { words, after: this.cleared.length };
  }

  /** What the caller may have heard of a sentence that has not cleared. */
  get unclearedWords(): string | undefined {
    return this.risked?.after === this.cleared.length ? this.risked.words : undefined;
  }

  become(state: Exclude<SpeechState, 'open'>): void {
    if (this.state === 'spoiled' || this.state === 'cut') return;
    this.state = state;
    if (state !== 'whole') this.onDropped();
    this.onChange();
  }
}
