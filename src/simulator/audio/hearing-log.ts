import type { Heard } from '../../call/voice.js';
import type { CallerSpeech } from '../result.js';

/** Matches the turns that the path found with what the caller said. It may have split a sentence, or joined two. */
export class HearingLog {
  readonly #said: CallerSpeech[] = [];
  /** For each turn that is still being heard, the index of the speech in which it began. */
  readonly #turns = new Map<string, number>();

  said(speech: CallerSpeech): void {
    this.#said.push(speech);
  }

  started(speechId: string): void {
    this.#turns.set(speechId, this.#said.length - 1);
  }

  heard({ text, sure, speechId = '' }: Heard, nowMs: number): void {
    const from = this.#turns.get(speechId) ?? -1;
    this.#turns.delete(speechId);
    const first = this.#said[from];
    if (!first) return;
    const [next] = this.#turns.values();
    for (const speech of [first, ...this.#said.slice(from, next)]) speech.endMs = nowMs;
    first.heardAs = `${first.heardAs ?? ''} ${text}${sure === false ? ' (?)' : ''}`.trim();
  }
}
