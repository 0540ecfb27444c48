/** How many simulated text calls one core makes in a second. It counts CPU time, so other work does not skew it. */
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { withoutScript } from '../src/simulator/brains.js';
import { loadScenarios } from '../src/simulator/load.js';
import { runScenarios } from '../src/simulator/run-all.js';

const WARM_UP_RUNS = 200;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '1000' }, json: { type: 'boolean' } },
});
const scenarios = loadScenarios(positionals).map(withoutScript);
const rounds = (runs: number): number => Math.ceil(runs / scenarios.length);

await runScenarios(scenarios, { repeat: rounds(WARM_UP_RUNS), seed: 1000 });
const before = process.cpuUsage();
const results = await runScenarios(scenarios, { repeat: rounds(Number(values.runs)) });
const { user, system } = process.cpuUsage(before);

const runs = results.length;
const cpuMsPerCall = Number(((user + system) / 1000 / runs).toFixed(2));
const turns = results.flatMap(({ transcript }) => transcript).filter(({ role }) => role === 'caller').length;
const figures = {
  runs,
  turnsPerCall: Number((turns / runs).toFixed(1)),
  cpuMsPerCall,
  callsPerCpuSecond: Math.round(1000 / cpuMsPerCall),
  cpu: cpus()[0]?.model,
};
if (values.json) console.log(JSON.stringify(figures));
else console.table(figures);
