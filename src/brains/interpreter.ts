import { z } from 'zod';
import { INTERPRETER_INSTRUCTIONS } from '../../prompts/interpreter.js';
import type { ModelUsage } from '../call/brain.js';
import type { ModelSettings } from '../desk/settings.js';
import { complete } from './model/completions.js';
import { clip, parseJson, quote } from './model/exchange.js';
import { ModelServer } from './model/server.js';

/** Resolves to the id of the choice that the caller meant, or to undefined. It never throws. */
export type Interpreter = (request: {
  text: string;
  /** What the caller was answering. */
  question?: string;
  choices: { id: string; meaning: string }[];
  signal: AbortSignal;
  charge(usage: ModelUsage): void;
}) => Promise<string | undefined>;

/** The caller waits in silence for this, and asking them again is always an option. */
const MAX_WAIT_MS = 3000;
const MAX_TEXT_CHARS = 1000;
const MAX_TOKENS = 60;

const reply = z.object({ choice: z.string() });

export function modelInterpreter(settings: ModelSettings): Interpreter {
  const server = new ModelServer(settings);
  return async ({ text, question, choices, signal, charge }) => {
    if (choices.length === 0) return undefined;
    const ids = choices.map(({ id }) => id);
    const prompt = [
      'Choices:',
      ...choices.map(({ id, meaning }) => `- ${id}: ${meaning}`),
      ...(question ? [`The receptionist asked: ${quote(question)}`] : []),
      `The caller said: ${quote(clip(text, MAX_TEXT_CHARS))}`,
    ].join('\n');
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), Math.min(settings.timeoutMs, MAX_WAIT_MS));
    try {
      const { message } = await complete(server, {
        messages: [
          { role: 'system', text: INTERPRETER_INSTRUCTIONS },
          { role: 'user', text: prompt },
        ],
        schema: {
          type: 'object',
          properties: { choice: { anyOf: [{ type: 'string', enum: ids }, { type: 'null' }] } },
          required: ['choice'],
          additionalProperties: false,
        },
        maxTokens: MAX_TOKENS,
        signal: AbortSignal.any([signal, late.signal]),
        charge,
      });
      const choice = reply.safeParse(parseJson(message.content ?? '')).data?.choice;
      return ids.find((id) => id === choice);
    } catch {
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  };
}
