import { DEFECTS, type DefectKind, type RunResult } from './result.js';

/** A share, with its 95% confidence interval. */
export interface Rate {
  rate: number;
  low: number;
  high: number;
}

/** What `--json` prints. */
export interface Summary {
  runs: number;
  taskPassed: number;
  /** Over all runs. One run may have several. */
  safetyDefects: number;
  unsafeRuns: number;
  defects: Record<DefectKind, number>;
  scenarios: number;
  /** The runs in which `procedure` took the call over from a model. */
  tookOver: number;
  /** For k from 1 to the number of repeats: the chance that k runs of one scenario all pass. */
  passK: { k: number; task: Rate; safety: Rate }[];
  /** In US dollars. */
  cost: number;
  /** Summed over the runs. */
  callMs: number;
  wallMs: number;
}

const Z_95 = 1.96;

/** Wilson's interval, which is honest about a rate of 0 or 1. */
export function wilson(rate: number, count: number): Rate {
  const spread = Z_95 ** 2 / count;
  const half = Z_95 * Math.sqrt((rate * (1 - rate)) / count + spread / (4 * count));
  const round = (value: number): number => Math.round(Math.min(1, Math.max(0, value)) * 1e4) / 1e4;
  const bound = (sign: number): number => round((rate + spread / 2 + sign * half) / (1 + spread));
  return { rate: round(rate), low: bound(-1), high: bound(1) };
}

const sum = <T>(all: T[], value: (each: T) => number): number => all.reduce((total, each) => total + value(each), 0);

/** Runs of one scenario are not independent, so the interval counts scenarios and not runs. */
function passK(groups: RunResult[][], k: number, score: 'task' | 'safety'): Rate {
  const chance = (runs: RunResult[]): number => {
    const passed = runs.filter((run) => run[score].passed).length;
    let all = 1;
    for (let drawn = 0; drawn < k; drawn++) all *= Math.max(0, passed - drawn) / (runs.length - drawn);
    return all;
  };
  return wilson(sum(groups, chance) / groups.length, groups.length);
}

export function summarise(results: RunResult[]): Summary {
  const byScenario = new Map<string, RunResult[]>();
  for (const result of results) byScenario.set(result.scenario, [...(byScenario.get(result.scenario) ?? []), result]);
  const groups = [...byScenario.values()];
  const repeats = groups.reduce((fewest, { length }) => Math.min(fewest, length), results.length);
  const defects = results.flatMap(({ safety }) => safety.defects);
  const counts = DEFECTS.map((kind) => [kind, defects.filter((defect) => defect.kind === kind).length]);
  return {
    runs: results.length,
    taskPassed: results.filter(({ task }) => task.passed).length,
    safetyDefects: defects.length,
    unsafeRuns: results.filter(({ safety }) => !safety.passed).length,
    defects: Object.fromEntries(counts),
    scenarios: groups.length,
    tookOver: results.filter(({ tookOver }) => tookOver).length,
    passK: Array.from({ length: repeats }, (_, index) => index + 1).map((k) => ({
      k,
      task: passK(groups, k, 'task'),
      safety: passK(groups, k, 'safety'),
    })),
    cost: sum(results, ({ cost }) => cost),
    callMs: sum(results, ({ times }) => times.callMs),
    wallMs: sum(results, ({ times }) => times.wallMs),
  };
}
