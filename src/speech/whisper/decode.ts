import type { Context, WhisperModel } from './model.js';
import { type Reading, toWords } from './reading.js';

export interface DecodeOptions {
  /** Tokens that the model takes for what was said earlier. */
  prompt: number[];
  maxTokens: number;
  /** Added to each token's log probability when choosing. */
  favour?: Float32Array;
}

/** Ten like digits with their commas make 20 tokens. More than that is a loop. */
const LOOP_MIN_TOKENS = 22;
const LOOP_MIN_REPEATS = 3;
const LOOP_MAX_PERIOD = 24;

/** Reads the prompt in one pass, then takes the likeliest token until the end. */
export async function decode(model: WhisperModel, heard: Context, options: DecodeOptions): Promise<Reading> {
  const { tokens } = model;
  const opening = [...(options.prompt.length > 0 ? [tokens.earlier, ...options.prompt] : []), ...tokens.start];
  let step = await model.read(heard, opening, [opening.length - tokens.start.length, opening.length - 1]);
  const noSpeech = Math.exp(step.scores[0]?.[tokens.noSpeech] ?? 0);
  const firstScores = step.scores[1] as Float32Array;
  const chanceOfOpening = (words: readonly string[]): number =>
    tokens.spellings(words).reduce((sum, id) => sum + Math.exp(firstScores[id] ?? -Infinity), 0);
  const ids: number[] = [];
  const chances: number[] = [];

  function finish(runaway: boolean): Reading {
    const pieces = ids.map((id, at) => ({ text: tokens.decode([id]), chance: chances[at] ?? 0 }));
    // Whether to start with a capital is no doubt about the word.
    if (pieces[0]) pieces[0].chance = Math.max(pieces[0].chance, chanceOfOpening([pieces[0].text.trim()]));
    return { text: tokens.decode(ids).trim(), words: toWords(pieces), noSpeech, runaway, chanceOfOpening };
  }

  while (ids.length < options.maxTokens) {
    const next = step.scores.at(-1) as Float32Array;
    for (const id of tokens.suppressed) next[id] = -Infinity;
    const id = likeliest(next, tokens.end, options.favour);
    if (id === tokens.end) return finish(false);
    ids.push(id);
    chances.push(Math.exp(next[id] ?? -Infinity));
    const repeated = loopLength(ids);
    if (repeated > 0) {
      ids.length -= repeated;
      break;
    }
    step = await model.read(step.context, [id]);
  }
  return finish(true);
}

/** How many of the last tokens only repeat the ones before them, or 0 when they are too few to be a loop. */
export function loopLength(ids: number[]): number {
  for (let period = 1; period <= LOOP_MAX_PERIOD; period++) {
    let repeated = 0;
    while (repeated + period < ids.length && ids.at(-1 - repeated) === ids.at(-1 - repeated - period)) repeated++;
    if (repeated + period >= Math.max(LOOP_MIN_TOKENS, period * LOOP_MIN_REPEATS)) return repeated;
  }
  return 0;
}

function likeliest(scores: Float32Array, lastId: number, favour: Float32Array | undefined): number {
  let best = lastId;
  let bestScore = -Infinity;
  for (let id = 0; id <= lastId; id++) {
    const score = (scores[id] ?? -Infinity) + (favour?.[id] ?? 0);
    if (score > bestScore) {
      best = id;
      bestScore = score;
    }
  }
  return best;
}
