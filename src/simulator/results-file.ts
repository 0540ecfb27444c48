import { appendFileSync, existsSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { SetupError } from '../desk/settings.js';
import type { RunResult } from './result.js';

const MAX_BYTES = 500 * 1024 * 1024;
const OPENING = '{"key":"';

/** Runs as JSON Lines. A run's `key` stands for all that went into it, so a changed scenario or model is run afresh. */
export interface ResultsFile {
  get(key: string): RunResult | undefined;
  append(key: string, result: RunResult): void;
}

function readRuns(path: string): Map<string, RunResult> {
  const runs = new Map<string, RunResult>();
  if (!existsSync(path)) return runs;
  if (statSync(path).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 2 ** 20} MB`);
  const bytes = readFileSync(path);
  const whole = bytes.lastIndexOf('\n') + 1;
  const lines = bytes.toString('utf8').split('\n');
  for (const [index, line] of lines.entries()) {
    if (!OPENING.startsWith(line.slice(0, OPENING.length))) throw new Error(`line ${index + 1} is not a run`);
    if (!line || index === lines.length - 1) continue;
    const { key, ...result } = JSON.parse(line);
    if (!result.task || !result.safety) throw new Error(`line ${index + 1} is not a run`);
    runs.set(key, result);
  }
  // An interruption can leave half a line.
  truncateSync(path, whole);
  return runs;
}

export function openResults(path: string): ResultsFile {
  try {
    const runs = readRuns(path);
    appendFileSync(path, '');
    return {
      get: (key) => runs.get(key),
      append: (key, result) => appendFileSync(path, `${JSON.stringify({ key, ...result })}\n`),
    };
  } catch (error) {
    throw new SetupError(`The results file ${path} can't be used: ${(error as Error).message}. Name another file.`);
  }
}
