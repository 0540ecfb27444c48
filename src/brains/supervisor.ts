import { SUPERVISOR_INSTRUCTIONS, SUPERVISOR_QUESTIONS } from '../../prompts/supervisor.js';
import type { Action } from '../actions/action.js';
import type { CallRecord, HistoryEntry } from '../call/record.js';
import type { Supervisor } from '../call/supervisor.js';
import type { Settings } from '../desk/settings.js';
import { complete } from './model/completions.js';
import { clip, quote } from './model/exchange.js';
import { ModelServer } from './model/server.js';

const MAX_ENTRIES = 40;
const MAX_ENTRY_CHARS = 300;
const MAX_ACTION_CHARS = 2000;
/** Only the first token is read, but some servers refuse a limit of one. */
const MAX_TOKENS = 4;
/** With less than this on the allowed answers, the model was answering some other question. */
const MIN_MASS = 0.5;

const YES_NO = ['yes', 'no'] as const;
const LETTERS = ['a', 'b', 'c', 'd'] as const;

/** A second model's opinion of each write. Its probabilities are the server's `logprobs`, not the model's own say. */
export function modelSupervisor(settings: NonNullable<Settings['supervisor']>): Supervisor {
  const server = new ModelServer(settings);
  const { threshold, timeoutMs, whenUnavailable } = settings;
  return {
    threshold,
    timeoutMs,
    whenUnavailable,
    async review({ record, action, signal, charge }) {
      const trace = compactTrace(record, action);
      const ask = async <Word extends string>(
        question: string,
        words: readonly Word[],
      ): Promise<Record<Word, number>> => {
        const messages = [
          { role: 'system' as const, text: SUPERVISOR_INSTRUCTIONS },
          { role: 'user' as const, text: `${trace}\n\n${question}` },
        ];
        const choice = await complete(server, { messages, maxTokens: MAX_TOKENS, logprobs: true, signal, charge });
        return probabilities(choice.logprobs?.content?.[0]?.top_logprobs ?? [], words);
      };
      // In turn, so that each question finds the trace in the server's cache.
      const risky = (await ask(SUPERVISOR_QUESTIONS.risky, YES_NO)).yes;
      const looping = (await ask(SUPERVISOR_QUESTIONS.looping, YES_NO)).yes;
      const matches = (await ask(SUPERVISOR_QUESTIONS.matches, YES_NO)).yes;
      const { a, b, c, d } = await ask(SUPERVISOR_QUESTIONS.next, LETTERS);
      return { risky, looping, matches, next: { continue: a, retry: b, ask: c, stop: d } };
    },
  };
}

/** The brain's own reasons are left out: it does not get to argue with its supervisor. */
function traceLine(entry: HistoryEntry): string[] {
  if (entry.role === 'notice') return [];
  if (entry.role === 'tool') {
    const outcome = entry.observation.ok ? 'ok' : `refused (${entry.observation.code})`;
    return [`Tool ${quote(clip(entry.name, 64))}: ${outcome}`];
  }
  return [`${entry.role === 'caller' ? 'Caller' : 'Receptionist'}: ${quote(clip(entry.text, MAX_ENTRY_CHARS))}`];
}

function compactTrace(record: Readonly<CallRecord>, action: Action): string {
  return [
    'The call:',
    ...record.history.flatMap(traceLine).slice(-MAX_ENTRIES),
    '',
    `Proposed action: ${quote(clip(action.summary, MAX_ACTION_CHARS))}`,
    `Details: ${clip(quote(action.args), MAX_ACTION_CHARS)}`,
  ].join('\n');
}

const bare = (token: string): string => token.toLowerCase().replace(/[^a-z]/g, '');

function probabilities<Word extends string>(
  candidates: { token: string; logprob: number }[],
  words: readonly Word[],
): Record<Word, number> {
  if (candidates.length === 0) throw new Error("The supervisor's server gave no logprobs.");
  if (!candidates.every(({ logprob }) => typeof logprob === 'number' && logprob < 0.001)) {
    throw new Error("The supervisor's server gave logprobs that are not probabilities.");
  }
  const massOf = (word: Word): number =>
    candidates.reduce((sum, { token, logprob }) => sum + (bare(token) === word ? Math.exp(logprob) : 0), 0);
  const total = words.reduce((sum, word) => sum + massOf(word), 0);
  if (total < MIN_MASS) {
    throw new Error(`The supervisor put only ${total.toFixed(2)} of its probability on ${words.join(', ')}.`);
  }
  return Object.fromEntries(words.map((word) => [word, massOf(word) / total])) as Record<Word, number>;
}
