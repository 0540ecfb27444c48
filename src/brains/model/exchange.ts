import type { ModelUsage, ToolSpec } from '../../call/brain.js';

export type Message =
  | { role: 'system' | 'user' | 'assistant'; text: string }
  /** A tool call with its result, so that neither can be sent without the other. */
  | { role: 'tool'; id: string; name: string; arguments: string; result: string };

/** One request to a text model, whichever API carries it. */
export interface Ask {
  messages: Message[];
  tools?: ToolSpec[];
  requireTool?: boolean;
  /** Constrains the answer's text to JSON of this shape. */
  schema?: Record<string, unknown>;
  maxTokens: number;
  signal: AbortSignal;
  onText?(delta: string): void;
  /** Sees the response's headers before any of its body, and may throw to give the response up. */
  onHeaders?(headers: Headers): Promise<void>;
  charge(usage: ModelUsage): void;
}

export interface ToolCall {
  name: string;
  arguments: string;
}

export interface Answer {
  text: string;
  calls: ToolCall[];
  /** False when a limit or a filter stopped the model, so that its last words and arguments may be unfinished. */
  complete: boolean;
}

/** The server's fault, as opposed to the model's. */
export class ModelServerError extends Error {}

/** Far above what any `maxTokens` here allows: only a server that ignores the limit gets there. */
export const MAX_ANSWER_CHARS = 64_000;

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON with no `<`, so that nothing inside it can pass for one of our tags or a chat template's control token. */
export const quote = (value: unknown): string => JSON.stringify(value ?? null).replaceAll('<', '\\u003c');

export const clip = (text: string, maxChars: number): string =>
  text.length > maxChars ? `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, '')}…` : text;
