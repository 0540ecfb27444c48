import type { Business } from '../business/business.js';
import type { Observation, Refusal } from './observation.js';
import type { CallRecord, Question, Request } from './record.js';

/** Picks the next step of one call. It can speak and act only through the `BrainTurn` that it is handed. */
export interface Brain {
  /**
   * Resolves when it is the caller's turn again. A throw, or `stallMs` with no word or tool call, is a failure:
   * the turn is offered once more, and then `procedure` takes over.
   */
  respond(turn: BrainTurn): Promise<void>;
  readonly stallMs?: number;
  /** The brain will get no more turns: the call has ended, or `procedure` has taken over. */
  retire?(): void;
}

export interface ToolSpec {
  name: string;
  description: string;
  /** A strict JSON Schema: every key is required, and optional ones are nullable. */
  parameters: Record<string, unknown>;
}

/** What a model was billed for. Cached tokens are a part of the input tokens of their kind. */
export interface ModelUsage {
  model: string;
  textIn?: number;
  cachedTextIn?: number;
  textOut?: number;
  audioIn?: number;
  cachedAudioIn?: number;
  audioOut?: number;
  minutes?: number;
}

/** Why the brain has the floor. */
export type Cue =
  /** The caller spoke. */
  | { kind: 'caller'; text: string }
  /** The caller answered a read-back with something other than a yes. Nothing was written. */
  | { kind: 'declined'; text: string }
  /** The caller's yes carried a question, and the outcome has been spoken. */
  | { kind: 'follow_up'; text: string }
  /** A write did not go ahead, or the line came back, and the call must move on from the record. */
  | { kind: 'resume' }
  /** Staff could not be reached, and the caller is to be offered a message. */
  | { kind: 'take_message' };

export interface BrainTurn {
  readonly business: Business;
  /** Live: `history` already holds the caller's words, and grows with each `use` and `say`. */
  readonly record: Readonly<CallRecord>;
  readonly cue: Cue;
  readonly nowMs: number;
  /**
   * Aborts when the turn is over: the caller spoke again, or a tool took the floor (a read-back, a fixed question,
   * a handoff, the goodbye). From then on `use` and `say` refuse, and the brain should return.
   */
  readonly signal: AbortSignal;
  /** The tools that are usable now. The list can change after each `use`. */
  tools(): ToolSpec[];
  /**
   * Runs a tool. `input` is untrusted: pass on whatever the model gave, parsed or not. It never throws.
   * `response` is any value that the calls of one model response share.
   */
  use(name: string, input: unknown, response?: unknown): Promise<Observation>;
  /**
   * Offers one whole sentence of the model's own to the speech gate, which plays it or returns why not.
   * After a refusal, drop the rest of that response's words. Its tool calls may still be used.
   */
  say(sentence: string): Refusal | undefined;
  /** Reports that the model has begun to speak, which puts the holding line off. */
  drafting?(): void;
  /** Whether the gate has nothing against the first words of a sentence. It plays and records nothing. */
  mayBegin?(words: string): boolean;
  /** Records that the caller may have heard such words, though their sentence never cleared. */
  begun?(words: string): void;
  /** Reports an empty or unreadable answer, and returns the correction to give. The second in a row hands off. */
  malformed(detail: string): Refusal;
  charge(usage: ModelUsage): void;
}

/** What `procedure` has besides. It is our own code, so it words its own questions from the fixed lines. */
export interface ProcedureTurn extends BrainTurn {
  speak(line: string): void;
  /** Asks, and ends the turn. */
  ask(question: Question): void;
  /** Keeps the brain's state, and what the caller is waiting for, in the record. */
  keep(plan: unknown, request: Request | undefined, waiting?: Request[]): void;
  /** Drops notes, or the search so far. */
  forget(...parts: (keyof CallRecord['notes'] | 'offer')[]): void;
  /** Says what has and has not been done, from the receipts. */
  tellState(): void;
}
