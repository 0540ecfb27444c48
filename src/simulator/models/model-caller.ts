import { z } from 'zod';
import { callerBrief } from '../../../prompts/caller.js';
import { streamCompletion } from '../../brains/model/completions.js';
import { clip, type Message } from '../../brains/model/exchange.js';
import { ModelServer } from '../../brains/model/server.js';
import { type ModelSettings, SetupError } from '../../desk/settings.js';
import { takeSentences } from '../../language/sentences.js';
import { type Move, movesOf, type NewCaller } from '../caller/caller.js';

const MAX_TURNS = 25;
const MAX_OUTPUT_TOKENS = 120;
const MAX_SPEECH_CHARS = 600;
const TIMEOUT_MS = 300_000;
const HANGS_UP = /\[hangs? ?up\]/i;
/** Long enough for the agent to hear the last words. */
const BEFORE_HANGING_UP_MS = 8000;

type Variables = Record<string, string | undefined>;

/** Undefined when no model is to play the caller. The brain's key goes only to the brain's server. */
export function callerSettings(variables: Variables): ModelSettings | undefined {
  const read = (name: string): string | undefined => variables[name]?.trim() || undefined;
  const model = read('DESKLINE_CALLER_MODEL');
  if (!model) return undefined;
  const ownServer = read('DESKLINE_CALLER_BASE_URL');
  if (ownServer && !z.url({ protocol: /^https?$/ }).safeParse(ownServer).success) {
    throw new SetupError('DESKLINE_CALLER_BASE_URL must be a URL such as http://127.0.0.1:8080/v1.');
  }
  const baseUrl = ownServer ?? read('OPENAI_BASE_URL');
  const apiKey = read('DESKLINE_CALLER_API_KEY') ?? (ownServer ? undefined : read('OPENAI_API_KEY'));
  if (!baseUrl && !apiKey) {
    throw new SetupError(
      "The caller's model needs DESKLINE_CALLER_BASE_URL, DESKLINE_CALLER_API_KEY or OPENAI_API_KEY.",
    );
  }
  return { model, baseUrl, apiKey, timeoutMs: TIMEOUT_MS };
}

function movesIn(answer: string): Move[] {
  const [before = '', ...after] = answer.split(HANGS_UP);
  const text = clip(before.replace(/\s+/g, ' ').trim(), MAX_SPEECH_CHARS).replace(/^"([^"]*)"$/, '$1');
  const leaving: Move[] = after.length > 0 ? [{ kind: 'hang_up' }] : [];
  if (!text) return leaving;
  const pause: Move[] = after.length > 0 ? [{ kind: 'wait', ms: BEFORE_HANGING_UP_MS }] : [];
  return [{ kind: 'say', text }, ...pause, ...leaving];
}

/** A caller played by a model, which gets its brief and the words that were spoken, and nothing else. */
export function modelCaller(settings: ModelSettings): NewCaller {
  const server = new ModelServer(settings);

  async function nextWords(messages: Message[]): Promise<string> {
    const signal = AbortSignal.timeout(settings.timeoutMs);
    try {
      const answer = await streamCompletion(server, { messages, maxTokens: MAX_OUTPUT_TOKENS, signal, charge() {} });
      return answer.complete ? answer.text : takeSentences(answer.text).sentences.join(' ') || answer.text;
    } catch (error) {
      // A run without its caller would be scored as the agent's failure.
      throw new SetupError(`The caller's model, ${settings.model}, failed: ${(error as Error).message}`);
    }
  }

  return (scenario) => {
    const messages: Message[] = [{ role: 'system', text: callerBrief(scenario) }];
    const opening = scenario.wants[0]?.during ? undefined : scenario.wants[0]?.say;
    let turns = 0;
    return {
      async reply(heard) {
        if (++turns > MAX_TURNS) return [{ kind: 'hang_up' }];
        messages.push({ role: 'user', text: heard.join(' ') });
        const moves = turns === 1 && opening ? movesOf(opening) : movesIn(await nextWords(messages));
        const spoken = moves.flatMap((move) => ('text' in move ? [move.text] : []));
        messages.push({ role: 'assistant', text: spoken.join(' ') || '…' });
        return moves;
      },
    };
  };
}
