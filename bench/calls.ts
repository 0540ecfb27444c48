/** Deskline against the OpenAI Agents SDK and a bare relay. docs/performance.md gives the method. */
import { availableParallelism, cpus, homedir, loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { type Contender, chooseCores, type Name, pinGenerator, type Stage, startContender } from './calls/contender.js';
import { progress, rounded } from './calls/figures.js';
import { measureHeap } from './calls/heap.js';
import { BenchError, install } from './calls/install.js';
import { MAX_CALLS, MAX_WINDOW_TURNS, measureCapacity, measureCpu, runRound } from './calls/load.js';
import { measureConfirmation, measureGate } from './calls/replies.js';
import { Rig } from './calls/rig.js';

const ROWS = ['local', 'cpu', 'capacity', 'confirm', 'gate', 'heap'] as const;
const FULL = {
  calls: 100,
  rounds: 3,
  turns: 3,
  warmTurns: MAX_WINDOW_TURNS,
  maxCalls: MAX_CALLS,
  heapCalls: 5000,
  localCalls: 4,
  haltingTurns: Number.POSITIVE_INFINITY,
};
const QUICK = {
  calls: 20,
  rounds: 1,
  turns: 1,
  warmTurns: 1,
  maxCalls: 45,
  heapCalls: 400,
  localCalls: 1,
  haltingTurns: 1,
};
const TARGETS: [figure: string, bound: '≤' | '≥', target: number][] = [
  ['cpuVsRelay', '≤', 1.2],
  ['cpuVsPeer', '≤', 0.7],
  ['callsVsPeer', '≥', 1.5],
  ['confirmVsPeer', '≤', 0.2],
  ['gateVsSentence', '≤', 0.3],
  ['worstGateVsSentence', '≤', 0.3],
  ['localVsSerial', '≤', 0.7],
  ['heapGrowth', '≤', 1.1],
];

type Row = (typeof ROWS)[number];
type Flags = Partial<typeof FULL> & {
  json?: true;
  quick?: true;
  only?: Row[];
  cache: string;
  node?: string;
  profile?: string;
};

const upTo = (max: number) => (value: string) => {
  if (!/^[1-9]\d*$/.test(value) || Number(value) > max) throw new InvalidArgumentError(`Give 1 to ${max}.`);
  return Number(value);
};

const flags = new Command('npm run bench --')
  .option('--json', 'print the figures last, as one line of JSON')
  .addOption(new Option('--only <rows...>', 'run only these rows').choices(ROWS))
  .option('--quick', 'small loads and short windows, for development')
  .option('--calls <n>', `calls at once in the CPU row (${FULL.calls})`, upTo(MAX_CALLS))
  .option('--rounds <n>', `rounds for each contender (${FULL.rounds})`, upTo(100))
  .option('--turns <n>', `five-second turns in a round of load (${FULL.turns})`, upTo(MAX_WINDOW_TURNS))
  .option('--max-calls <n>', `where the capacity search stops (${FULL.maxCalls})`, upTo(MAX_CALLS))
  .option('--heap-calls <n>', `calls in the heap row (${FULL.heapCalls})`, upTo(50_000))
  .option('--local-calls <n>', `calls each way in the local row (${FULL.localCalls})`, upTo(100))
  .option('--cache <folder>', 'where the contenders are installed', join(homedir(), '.cache', 'deskline-bench'))
  .option('--node <path>', 'a Node 22 or newer to run them with')
  .option('--profile <folder>', "write each contender's CPU profile there")
  .parse()
  .opts<Flags>();
const options = { ...(flags.quick ? QUICK : FULL), ...flags };
const wanted = (row: Row): boolean => flags.only?.includes(row) ?? true;
const figures: Record<string, unknown> = {};
const failed: string[] = [];

/** A row that fails says why, and the others still run. */
async function row(name: Row, measure: () => Promise<object>): Promise<void> {
  if (!wanted(name)) return;
  progress(`${name}:`);
  const startMs = performance.now();
  try {
    Object.assign(figures, await measure());
  } catch (error) {
    failed.push(name);
    console.error(error instanceof BenchError ? error.message : error);
  }
  progress(`  (${Math.round((performance.now() - startMs) / 1000)} s)`);
}

async function measureRealtime(stage: Stage): Promise<void> {
  const { rig } = stage;
  const running = new Map<Name, Contender>();
  const start = async (name: Name): Promise<Contender> => {
    const contender = running.get(name) ?? (await startContender(name, stage));
    running.set(name, contender);
    return contender;
  };
  const warmed = new Set<Name>();
  /** One unmeasured round first, so that the compiler has seen the load. */
  const warm = async (...names: Name[]): Promise<Contender[]> => {
    const contenders = await Promise.all(names.map(start));
    for (const contender of contenders.filter(({ name }) => !warmed.has(name))) {
      progress('  Warming up:');
      await runRound(rig, contender, options.calls, options.warmTurns);
      warmed.add(contender.name);
    }
    return contenders;
  };
  const stopAll = async (): Promise<void> => {
    await Promise.all([...running.values()].map((contender) => contender.stop()));
    rig.phones.clear();
    running.clear();
  };

  await row('cpu', async () => measureCpu(rig, await warm('deskline', 'peer', 'relay'), options));
  await row('confirm', async () => {
    return measureConfirmation(rig, [await start('deskline'), await start('peer')], options.rounds);
  });
  await row('gate', async () => measureGate(rig, await start('deskline'), await start('relay')));
  await row('capacity', async () => measureCapacity(rig, await warm('deskline', 'peer'), options));
  await stopAll();
  await row('heap', async () => measureHeap(rig, await start('deskline'), options.heapCalls));
  await stopAll();
}

function printTable(): void {
  for (const [name, bound, target] of TARGETS) {
    const value = figures[name];
    if (typeof value !== 'number') continue;
    const met = bound === '≤' ? value <= target : value >= target;
    console.log(`${name.padEnd(21)}${String(value).padEnd(8)}${bound} ${target}  ${met ? 'met' : 'MISSED'}`);
  }
  for (const [name, value] of Object.entries(figures)) {
    if (!TARGETS.some(([figure]) => figure === name)) console.log(`${name}: ${JSON.stringify(value)}`);
  }
}

const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), loadAtStart: rounded(loadavg()[0] ?? 0, 1) };
if (machine.loadAtStart > machine.cores) progress('The machine is busy, so delays and capacity will mean little.');
// First, since the speech models use every core and this process is pinned from then on.
await row('local', async () =>
  (await import('./calls/local.js')).measureLocal(options.localCalls, options.haltingTurns),
);
if (ROWS.some((name) => name !== 'local' && wanted(name))) {
  const rig = new Rig();
  try {
    const installed = install(resolve(flags.cache), flags.node && resolve(flags.node));
    const stage = { installed, rig, cores: chooseCores(), profiles: flags.profile && resolve(flags.profile) };
    if (!stage.cores) progress('Without taskset and two cores, the contenders share cores with the load.');
    Object.assign(machine, { node: installed.nodeVersion, pinned: Boolean(stage.cores) });
    pinGenerator(stage);
    await rig.open();
    await measureRealtime(stage);
  } catch (error) {
    if (!(error instanceof BenchError)) throw error;
    failed.push('install');
    console.error(error.message);
  } finally {
    rig.close();
  }
}
Object.assign(figures, { machine }, failed.length > 0 && { failed });
if (flags.json) console.log(JSON.stringify(figures));
else printTable();
process.exitCode = failed.length > 0 ? 1 : 0;
