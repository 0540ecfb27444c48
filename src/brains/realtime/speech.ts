import { seemsFinished, splitSentences, takeSentences } from '../../language/sentences.js';
import { GatheredAudio } from './gathered-audio.js';

/**
 * `open`: more may come. `whole`: every sentence of a completed transcript has cleared. `spoiled`: the audio can't be
 * trusted, so its cleared sentences are rendered afresh. `cut`: the caller will hear no more of it.
 */
export type SpeechState = 'open' | 'whole' | 'spoiled' | 'cut';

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
  /** Where the audio fell quiet while the words stood at the first closing mark, which suggests that the two are in step. */
  pausedAtMs: number | undefined;
  /** For playback: there is more audio, there are more words, or the state has changed. */
  onChange = (): void => {};
  /** For the conversation: the caller will not hear this item as the model made it. */
  onDropped = (): void => {};
  /** Whether the gate would let these words be heard, though their sentence is unfinished. */
  mayBegin = (_words: string): boolean => false;
  private readonly gathered = new GatheredAudio();
  private begun = { words: '', allowed: true };
  /** Unfinished words that a head start has reached into, and how many sentences had cleared before them. */
  private risked: { words: string; after: number } | undefined;
  private streamed = '';
  private audioMsAtLastWord = 0;
  /** `streamed`, as its complete sentences and the rest. */
  private taken: readonly string[] = [];
  private rest = '';
  /** The first sentence, if it was given when it seemed to pause: the next word comes only after the pause. */
  private early: string | undefined;
  private final: string | undefined;
  private revised = false;

  constructor(readonly itemId: string) {}

  get audio(): Buffer {
    return this.gathered.bytes;
  }

  /** The first sentence's words and its audio both stop as if it were over, though no word has come to prove it. */
  get seemsToPause(): boolean {
    return (
      this.early === undefined &&
      this.taken.length === 0 &&
      seemsFinished(this.rest) &&
      this.gathered.hushMs !== undefined
    );
  }

  /** Nothing has come since the first sentence seemed to pause. */
  get awaitsNextWord(): boolean {
    return this.early === this.streamed.trim();
  }

  /** The finished transcript, unless there is none or the server has given two that disagree. */
  get transcript(): string | undefined {
    return this.contradicted ? undefined : this.final;
  }

  get contradicted(): boolean {
    return this.revised || (this.final !== undefined && !squash(this.final).startsWith(squash(this.streamed)));
  }

  addAudio(payload: string): void {
    this.gathered.add(payload);
    this.onChange();
  }

  /** Once it has been heard to its end. */
  releaseAudio(): void {
    this.gathered.release();
  }

  addWords(delta: string): void {
    this.streamed += delta;
    this.rest += delta;
    this.audioMsAtLastWord = this.gathered.ms;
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
    if (!hasWords(words) || !this.mayBegin(words)) return;
    this.early = words;
    const { hushMs = 0 } = this.gathered;
    if (hushMs >= this.audioMsAtLastWord) this.pausedAtMs = hushMs;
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
