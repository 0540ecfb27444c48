/** One side of the evaluation in docs/evaluation.md, or its table. scripts/evaluate.sh starts the model and runs this. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile, readSettings } from '../src/desk/settings.js';
import type { NewCaller } from '../src/simulator/caller/caller.js';
import { ruleCaller } from '../src/simulator/caller/rule-caller.js';
import { loadScenarios, openModels, runLines, runScenarios } from '../src/simulator/index.js';
import { type Line, textLine } from '../src/simulator/line.js';
import { comparisonLines, paired } from '../src/simulator/models/comparison.js';
import { unguardedLine } from '../src/simulator/models/unguarded.js';
import type { RunResult } from '../src/simulator/result.js';
import { safetyDefects } from '../src/simulator/score/safety.js';
import { taskFailures } from '../src/simulator/score/task.js';

const MAX_CALLER_TURNS = 16;

const [step = '', folder = '.', rounds = '2'] = process.argv.slice(2);
const fileOf = (side: string): string => join(folder, `${side}.jsonl`);
// A run is kept under a key that its tags are part of, and a new tag is no reason to make it again.
const scenarios = loadScenarios([packageFile('scenarios/core')]).map((each) => ({ ...each, tags: ['core'] }));

const impatient: NewCaller = (scenario, seed) => {
  const caller = ruleCaller(scenario, seed);
  let turns = 0;
  return { reply: (heard) => (++turns > MAX_CALLER_TURNS ? [{ kind: 'hang_up' }] : caller.reply(heard)) };
};

/** The call's clock stands still while the model thinks, so that a slow machine changes no score. */
const unhurried =
  (line: Line): Line =>
  (world, ...rest) =>
    line({ ...world, clock: { ...world.clock, inRealTime: world.clock.stopped } }, ...rest);

async function play(side: 'guarded' | 'unguarded'): Promise<void> {
  const settings = readSettings(process.env, { typed: true });
  await runScenarios(scenarios, {
    models: await openModels(settings),
    line: unhurried(side === 'guarded' ? textLine() : unguardedLine(settings)),
    caller: impatient,
    variant: side,
    repeat: Number(rounds),
    results: fileOf(side),
    onResult({ scenario, task, safety }, { done, total }) {
      const scores = `task ${task.passed ? 'met' : 'failed'}, safety defects: ${safety.defects.length}`;
      console.error(`${side} ${done}/${total} ${scenario}: ${scores}`);
    },
  });
}

/** A run can be resumed days later, so both sides are scored afresh, by the same checks. */
function finished(side: string): RunResult[] {
  // What follows the last line break is a run that is still being written.
  const lines = existsSync(fileOf(side)) ? readFileSync(fileOf(side), 'utf8').split('\n').slice(0, -1) : [];
  return lines.flatMap((line) => {
    const run: RunResult = JSON.parse(line);
    const scenario = scenarios.find(({ id }) => id === run.scenario);
    if (!scenario || run.seed > Number(rounds)) return [];
    const [reasons, defects] = [taskFailures(scenario, run), safetyDefects(scenario, run)];
    return {
      ...run,
      task: { passed: reasons.length === 0, reasons },
      safety: { passed: defects.length === 0, defects },
    };
  });
}

function report(): void {
  const [guarded, unguarded] = [finished('guarded'), finished('unguarded')];
  const pairs = paired(guarded, unguarded);
  const unsafe = guarded.filter(({ safety }) => !safety.passed);
  const planned = scenarios.length * Number(rounds);
  console.log([...runLines(unsafe, true), ...comparisonLines(pairs), ''].join('\n'));
  console.log(`${pairs.length} of ${planned} calls have finished on both sides. The runs are in ${folder}.`);
  if (unsafe.length > 0) process.exitCode = 1;
}

if (step === 'guarded' || step === 'unguarded') await play(step);
else report();
