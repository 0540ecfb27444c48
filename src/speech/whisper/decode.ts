import type { Context, WhisperModel } from './model.js';

export interface Reading {
  text: string;
  ids: number[];
  /** The log probability of each token, before any favour. */
  scores: number[];
  /** Whisper's own probability that the audio holds no speech. */
  noSpeech: number;
  /** True when it was cut off, in a loop or at the most tokens that the audio could hold. */
  runaway: boolean;
}

export interface DecodeOptions {
  /** Tokens that the model takes for what was said earlier. */
  prompt: number[];
  maxTokens: number;
  /** Added to each token's log probability when choosing. */
  favour?: Float32Array;
}

/** A phone number can hold seven like digits, and a caller can say "no" four times. More than this is a loop. */
const LOOP_MIN_TOKENS = 24;
const LOOP_MIN_REPEATS = 3;
const LOOP_MAX_PERIOD = 24;

/** Reads the prompt in one pass, then takes the likeliest token until the end. */
export async function decode(model: WhisperModel, heard: Context, options: DecodeOptions): Promise<Reading> {
  const { tokens } = model;
  const opening = [...(options.prompt.length > 0 ? [tokens.earlier, ...options.prompt] : []), ...tokens.start];
  let step = await model.read(heard, opening, [opening.length - tokens.start.length, opening.length - 1]);
  const noSpeech = Math.exp(step.scores[0]?.[tokens.noSpeech] ?? 0);
  const ids: number[] = [];
  const scores: number[] = [];
  const finish = (runaway: boolean): Reading => ({ text: tokens.decode(ids).trim(), ids, scores, noSpeech, runaway });

  while (ids.length < options.maxTokens) {
    const next = step.scores.at(-1) as Float32Array;
    for (const id of tokens.suppressed) next[id] = -Infinity;
    const id = likeliest(next, tokens.end, options.favour);
    if (id === tokens.end) return finish(false);
    ids.push(id);
    scores.push(next[id] ?? -Infinity);
    const repeated = loopLength(ids);
    if (repeated > 0) {
      ids.length -= repeated;
      scores.length -= repeated;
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
