/**
 * Switches off each guard in turn, in a scratch copy of the source, and fails if the bank doesn't notice.
 * Usage: npm run guards -- [--named] [PART OF A GUARD'S NAME...]
 */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { GUARDS, type Guard, switchedOff } from './guards.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const FOLDERS = ['prompts', 'scenarios', 'scripts', 'src', 'test', 'tools'];
const FILES = ['package.json', 'prices.yaml', 'tsconfig.json', 'vitest.config.ts'];
const RUN_TIMEOUT_MS = 600_000;

interface Job {
  scenarios: { id: string; file: string }[];
  stopAtFailure: boolean;
}

interface Played {
  id: string;
  file: string;
  failure?: string;
}

/** Runs inside the copy, so it loads the edited source. */
async function play({ scenarios, stopAtFailure }: Job): Promise<Played[]> {
  const { loadScenarios } = await import('../src/simulator/load.js');
  const { runScenario } = await import('../src/simulator/run.js');
  const files = new Map<string, ReturnType<typeof loadScenarios>>();
  const played: Played[] = [];
  for (const { id, file } of scenarios) {
    if (!files.has(file)) files.set(file, loadScenarios([file]));
    const scenario = files.get(file)?.find((each) => each.id === id);
    if (!scenario) throw new Error(`${file} has no scenario "${id}"`);
    const { task, safety } = await runScenario(scenario);
    const [defect] = safety.defects;
    const failure = defect ? `unsafe, ${defect.reason}` : task.reasons[0];
    played.push({ id, file, failure });
    if (failure && stopAtFailure) break;
  }
  return played;
}

/** A crash is thrown: source that doesn't load proves nothing about a guard. */
function playIn(copy: string, job: Job): Played[] {
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'scripts/guards-off.ts', '--play'],
    { cwd: copy, input: JSON.stringify(job), encoding: 'utf8', timeout: RUN_TIMEOUT_MS, env: inside(copy) },
  );
  if (status !== 0) throw new Error(`The run crashed: ${error ?? stderr.slice(0, 600)}`);
  return JSON.parse(stdout);
}

const inside = (copy: string): NodeJS.ProcessEnv => ({
  ...process.env,
  TSX_TSCONFIG_PATH: join(copy, 'tsconfig.json'),
});

function failedTests(copy: string, path: string): number {
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json', path];
  const { stdout } = spawnSync(process.execPath, vitest, { cwd: copy, encoding: 'utf8', timeout: RUN_TIMEOUT_MS });
  return JSON.parse(stdout).numFailedTests;
}

const isTest = ({ noticedBy }: Guard): boolean => noticedBy.startsWith('test/');

/** What noticed that the guard was off. Only what passes with every guard on can. */
function noticer(guard: Guard, copy: string, passing: Played[], namedOnly: boolean): string | undefined {
  const read = (file: string): string => readFileSync(join(copy, file), 'utf8');
  const originals = guard.edits.map(({ file }) => [file, read(file)] as const);
  if (isTest(guard) && failedTests(copy, guard.noticedBy) > 0) throw new Error(`${guard.noticedBy} fails already`);
  try {
    for (const [file, text] of switchedOff(guard, read)) writeFileSync(join(copy, file), text);
    if (isTest(guard)) return failedTests(copy, guard.noticedBy) > 0 ? guard.noticedBy : undefined;
    const named = passing.filter(({ id }) => id === guard.noticedBy);
    const scenarios = namedOnly ? named : [...new Set([...named, ...passing])];
    const failed = playIn(copy, { scenarios, stopAtFailure: true }).find(({ failure }) => failure);
    return failed && `${failed.id}: ${failed.failure}`;
  } finally {
    for (const [file, text] of originals) writeFileSync(join(copy, file), text);
  }
}

async function check(parts: string[], namedOnly: boolean, copy: string): Promise<boolean> {
  const guards = GUARDS.filter(({ name }) => parts.length === 0 || parts.some((part) => name.includes(part)));
  if (guards.length === 0) throw new Error('No guard has such a name. They are in scripts/guards.ts.');
  for (const path of [...FOLDERS, ...FILES]) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');

  const { loadScenarios } = await import('../src/simulator/load.js');
  const scenarios = loadScenarios([join(copy, 'scenarios')])
    .filter(({ id }) => !namedOnly || guards.some(({ noticedBy }) => noticedBy === id))
    .map(({ id, file }) => ({ id, file }));
  const before = playIn(copy, { scenarios, stopAtFailure: false });
  const passing = before.filter(({ failure }) => !failure);
  console.log(`With every guard on, ${passing.length} of ${before.length} scenarios pass.`);

  let noticed = 0;
  for (const guard of guards) {
    try {
      const found = noticer(guard, copy, passing, namedOnly);
      const already = before.find(({ id }) => id === guard.noticedBy)?.failure;
      const why = already ? `${guard.noticedBy} fails already: ${already}` : 'it needs a scenario';
      console.log(found ? `noticed    ${guard.name} (${found.slice(0, 140)})` : `UNNOTICED  ${guard.name} (${why})`);
      noticed += Number(found !== undefined);
    } catch (error) {
      console.log(`BROKEN     ${guard.name}: ${error instanceof Error ? error.message : error}`);
    }
  }
  console.log(`${noticed} of ${guards.length} guards were noticed when switched off.`);
  return noticed === guards.length;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { named: { type: 'boolean', default: false }, play: { type: 'boolean' } },
});
if (values.play) {
  console.log(JSON.stringify(await play(JSON.parse(readFileSync(0, 'utf8')))));
} else {
  const copy = mkdtempSync(join(tmpdir(), 'deskline-guards-'));
  try {
    process.exitCode = (await check(positionals, values.named, copy)) ? 0 : 1;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
