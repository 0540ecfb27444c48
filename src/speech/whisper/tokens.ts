import { Tokenizer } from '@huggingface/tokenizers';

export interface GenerationConfig {
  suppress_tokens: number[];
  is_multilingual?: boolean;
}

/** Whisper's tokens. Those below `end` are text, and the rest are instructions. */
export class Tokens {
  readonly end: number;
  readonly noSpeech: number;
  /** Starts a transcript in English, with no timestamps. */
  readonly start: number[];
  /** Goes before text that the model should take for what was said earlier. */
  readonly earlier: number;
  /** Brackets, music notes and the like, with which Whisper describes sounds. */
  readonly suppressed: number[];
  readonly #tokenizer: Tokenizer;

  constructor(definition: object, generation: GenerationConfig) {
    this.#tokenizer = new Tokenizer(definition, {});
    const task = generation.is_multilingual === false ? [] : ['en', 'transcribe'];
    this.start = ['startoftranscript', ...task, 'notimestamps'].map((name) => this.#instruction(name));
    this.end = this.#instruction('endoftext');
    this.earlier = this.#instruction('startofprev');
    this.noSpeech = this.earlier + 1;
    this.suppressed = generation.suppress_tokens;
  }

  /** Text tokens only: a vocabulary word can't smuggle in an instruction. */
  encode(text: string): number[] {
    return this.#tokenizer.encode(text, { add_special_tokens: false }).ids.filter((id: number) => id < this.end);
  }

  /** The single tokens that spell these words, in any usual case. */
  spellings(words: readonly string[]): number[] {
    const cased = words.flatMap((word) => {
      const lower = word.toLowerCase();
      return [lower, word.toUpperCase(), lower.charAt(0).toUpperCase() + lower.slice(1)];
    });
    return [...new Set(cased)].map((word) => this.encode(` ${word}`)).flatMap((ids) => (ids.length === 1 ? ids : []));
  }

  decode(ids: number[]): string {
    return ids.length === 0 ? '' : this.#tokenizer.decode(ids, { clean_up_tokenization_spaces: false });
  }

  #instruction(name: string): number {
    const id = this.#tokenizer.token_to_id(`<|${name}|>`);
    if (id === undefined) throw new Error(`its tokenizer lacks Whisper's <|${name}|>`);
    return id;
  }
}
