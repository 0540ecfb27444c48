import type { BrainTurn } from '../../call/brain.js';
import { splitSentences, takeSentences } from '../../language/sentences.js';

/** JSON, tags and code: a tool call written out as words, or an echo of the prompt. */
const MARKUP = /[{}<>`]|\bfunctions\.\w/;
const SPEAKABLE = /[\p{L}\p{N}]/u;

/** Offers the words of one response to the speech gate, a whole sentence at a time, until one fails. */
export class Speaker {
  outcome: 'silent' | 'spoke' | 'refused' | 'unreadable' = 'silent';
  #rest = '';

  constructor(private readonly turn: Pick<BrainTurn, 'say' | 'signal'>) {}

  add(delta: string): void {
    if (this.#stopped) return;
    const { sentences, rest } = takeSentences(this.#rest + delta);
    this.#rest = rest;
    this.#offer(sentences);
  }

  /** Only for a response that completed: the end of any other may be half a sentence. */
  finish(): void {
    this.#offer(splitSentences(this.#rest));
  }

  get #stopped(): boolean {
    return this.outcome === 'refused' || this.outcome === 'unreadable' || this.turn.signal.aborted;
  }

  #offer(sentences: string[]): void {
    for (const sentence of sentences) {
      if (this.#stopped) return;
      if (MARKUP.test(sentence)) this.outcome = 'unreadable';
      else if (SPEAKABLE.test(sentence)) this.outcome = this.turn.say(sentence) ? 'refused' : 'spoke';
    }
  }
}
