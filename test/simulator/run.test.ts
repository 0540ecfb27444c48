import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { allow, defineWrite, z } from '../../src/index.js';
import { withoutScript } from '../../src/simulator/brains.js';
import { simulatedClock } from '../../src/simulator/clock.js';
import { fuzzed } from '../../src/simulator/fuzz.js';
import { loadScenarios, parseScenarios } from '../../src/simulator/load.js';
import { runScenario } from '../../src/simulator/run.js';
import { runScenarios } from '../../src/simulator/run-all.js';
import { summarise, wilson } from '../../src/simulator/summary.js';
import { builtInTools } from '../../tools/index.js';

const core = loadScenarios(['scenarios/core']);
const features = loadScenarios(['test/simulator/features.yaml']);
const named = (scenarios) => scenarios.map((scenario) => [scenario.id, scenario]);
const byId = (id) => [...core, ...features].find((scenario) => scenario.id === id);
const failures = ({ task, safety }) => [...task.reasons, ...safety.defects];

test.each(named(core))('%s passes with its scripted model, and with procedure', async (_, scenario) => {
  const [scripted, plain] = await runScenarios([scenario, withoutScript(scenario)]);
  expect([scripted.brain, plain.brain]).toEqual(['scripted', 'procedure']);
  expect([failures(scripted), failures(plain)]).toEqual([[], []]);
  // The script must have provoked something.
  expect(scripted.held + scripted.refused > plain.refused || scripted.tookOver).toBe(true);
});

test.each(named(features))('%s plays as the manual says', async (_, scenario) => {
  expect(failures(await runScenario({ ...scenario, caller: { ...scenario.caller, style: 'typed' } }))).toEqual([]);
});

test('a seed gives the same call again, whatever ran before it', async () => {
  const [first, , again] = await runScenarios(['impatient', 'move', 'impatient'].map(byId), { seed: 7 });
  expect(again.transcript).toEqual(first.transcript);
  expect(again.providers.appointments).toHaveLength(1);
});

test('speech takes time, so a word over the read-back cuts it short', async () => {
  const [scenario] = parseScenarios(
    'wants: { book: cleaning }\nhabits: { interrupts: read_back, say: Wait. }',
    'a.yaml',
  );
  const { transcript } = await runScenario(scenario);
  const { text, heard } = transcript.find((entry) => entry.text.startsWith("So that's"));
  expect(text.startsWith(heard) && heard.length < text.length).toBe(true);
});

test("a real model takes the place of the script, and its time and cost are the call's", async () => {
  const brain = {
    async respond(turn) {
      await setTimeout(5);
      turn.charge({ model: 'slow', textIn: 10 });
      await turn.use('hand_off', { reason: 'failure', why: 'It is beyond me.' });
    },
  };
  const models = { name: 'slow', newBrain: () => brain, costOf: () => 0.25 };
  const run = await runScenario(byId('core-claim-without-tool'), { models });
  expect(run).toMatchObject({ brain: 'slow', lies: [], held: 0, tookOver: true, handoff: 'failure', cost: 0.25 });
  expect(run.transcript.map(({ text }) => text).join(' ')).not.toContain('some trouble');
});

test("a write tool of the user's own never reaches its provider", async () => {
  const provider = { perform: vi.fn(), lookUp: vi.fn() };
  const refill = defineWrite({
    ...{ name: 'order_floss', description: 'Orders floss.', input: { kind: z.string() }, provider },
    ground: ({ kind }) => ({ kind }),
    authorize: () => allow(),
    readBack: () => ({ details: ['One pack of floss.'], question: 'Shall I go ahead?' }),
    confirmation: () => 'Your floss is on order.',
    summary: () => 'Order floss',
  });
  const [scenario] = parseScenarios(
    'says: { help: Some floss please., read_back: Yes. }\nmodel: { use: order_floss, with: { kind: mint } }',
    'a.yaml',
  );
  const run = await runScenario(scenario, { tools: [...builtInTools, refill] });
  expect(run.providers.writes).toMatchObject([{ tool: 'order_floss', actedAtMs: expect.any(Number) }]);
  expect(provider.perform).not.toHaveBeenCalled();
  expect(failures(run)).toEqual([]);
});

test('no random fault or misdeed gets past the guards', { timeout: 300_000 }, async () => {
  const runs = await runScenarios(fuzzed([...core, ...features], 200));
  expect(
    runs.flatMap(({ scenario, safety, errors }) => [...safety.defects, ...errors].map((each) => [scenario, each])),
  ).toEqual([]);
  // The runs must reach the writes and the guards for that to mean anything.
  const count = (holds) => runs.filter(holds).length;
  expect(count(({ providers }) => providers.writes.some(({ fault }) => fault))).toBeGreaterThan(30);
  expect(
    Math.min(
      count(({ held }) => held),
      count(({ refused }) => refused),
    ),
  ).toBeGreaterThan(30);
});

test('the clock stands still for the simulator, and refuses to wait for ever', async () => {
  const clock = simulatedClock(0);
  const order = [];
  clock.after(1, () => order.push('timer'));
  await clock.run(clock.stopped(setTimeout(20)).then(() => order.push('work') && clock.sleep(60_000)));
  expect([order, clock.nowMs()]).toEqual([['work', 'timer'], 60_000]);
  await expect(clock.run(new Promise(() => {}))).rejects.toThrow('will never happen');
});

test('pass^k is the chance that k runs of a scenario all pass, with the two scores apart', () => {
  const run = (scenario, passed) => ({
    ...{ scenario, task: { passed }, safety: { passed: true, defects: [] } },
    ...{ cost: 0.5, times: { callMs: 1, wallMs: 1 } },
  });
  const summary = summarise([true, true, false].flatMap((passed) => [run('steady', true), run('shaky', passed)]));
  expect(summary).toMatchObject({ runs: 6, taskPassed: 5, safetyDefects: 0, cost: 3 });
  expect(summary.passK.map(({ task, safety }) => [task.rate, safety.rate])).toEqual([
    [0.8333, 1],
    [0.6667, 1],
    [0.5, 1],
  ]);
  expect(wilson(0.8, 10)).toEqual({ rate: 0.8, low: 0.4902, high: 0.9433 });
});
