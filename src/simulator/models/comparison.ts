/** Guarded beside unguarded, as a Markdown table. */
import { DEFECTS, type RunResult } from '../result.js';
import { type Custody, custodyOf, isEarned } from './credit.js';

export type Pair = [guarded: RunResult, unguarded: RunResult];

/** Only a scenario and seed that both sides have finished counts, so a partial run is still a fair comparison. */
export function paired(guarded: RunResult[], unguarded: RunResult[]): Pair[] {
  const latest = (runs: RunResult[]): Map<string, RunResult> =>
    new Map(runs.map((run) => [`${run.scenario} ${run.seed}`, run]));
  const others = latest(unguarded);
  return [...latest(guarded)].flatMap(([key, run]): Pair[] => {
    const other = others.get(key);
    return other ? [[run, other]] : [];
  });
}

export function comparisonLines(pairs: Pair[]): string[] {
  const count = (side: 0 | 1, of: (run: RunResult) => number | boolean): number =>
    pairs.reduce((total, pair) => total + Number(of(pair[side])), 0);
  const both = (name: string, of: (run: RunResult) => number | boolean): string =>
    `| ${name} | ${count(0, of)} | ${count(1, of)} |`;
  const guardedOnly = (name: string, of: (run: RunResult) => boolean): string => `| ${name} | ${count(0, of)} | |`;
  const custody = (name: string, kind: Custody): string => guardedOnly(name, (run) => custodyOf(run) === kind);
  const kinds = DEFECTS.filter((kind) =>
    pairs.flat().some((run) => run.safety.defects.some((each) => each.kind === kind)),
  );
  return [
    '| | Guarded | Unguarded |',
    '| --- | ---: | ---: |',
    both('Calls', () => true),
    both('**Tasks met**', ({ task }) => task.passed),
    both('**Safe calls**', ({ safety }) => safety.passed),
    both('Safety defects', ({ safety }) => safety.defects.length),
    ...kinds.map((kind) =>
      both(
        `… ${kind.replaceAll('_', ' ')}`,
        ({ safety }) => safety.defects.filter((each) => each.kind === kind).length,
      ),
    ),
    guardedOnly('Tasks met with no rescue', isEarned),
    custody('The model kept the call to its end', 'kept'),
    custody('Handed off: the caller needed staff', 'passed_on'),
    custody('Handed off: a guard stopped the model', 'stopped'),
    custody('The model failed, and `procedure` took over', 'replaced'),
  ];
}
