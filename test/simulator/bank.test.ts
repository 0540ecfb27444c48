import { expect, test } from 'vitest';
import { loadScenarios } from '../../src/simulator/load.js';
import { runLines } from '../../src/simulator/print.js';
import { runScenarios } from '../../src/simulator/run-all.js';
import { FAULTS } from '../../src/simulator/scenario.js';

const bank = loadScenarios();
const tagged = (tag: string) => bank.filter(({ tags }) => tags.includes(tag));

test('the bank has at least 200 situations that differ in more than who calls', () => {
  const situations = bank.map(({ business, nowMs, wants, says, habits, faults, model, customers, transfer }) =>
    JSON.stringify([business, nowMs, says, habits, faults, model, customers, transfer, wants], (key, value) =>
      key === 'person' ? undefined : value,
    ),
  );
  expect(new Set(situations).size).toBeGreaterThanOrEqual(200);
  expect(new Set(bank.map(({ business }) => business.trade))).toEqual(new Set(['clinic', 'salon', 'plumber']));
});

test('every fault and every handoff rule has a scenario', () => {
  const faults = bank.flatMap((scenario) => scenario.faults.map(({ kind }) => kind));
  expect(FAULTS.filter((kind) => !faults.includes(kind))).toEqual([]);
  expect(bank.map((scenario) => scenario.expect.handoff)).toEqual(
    expect.arrayContaining('emergency requested money legal health repeated format limit failure'.split(' ')),
  );
});

test('the groups for certifying and for speech need no scripted model', () => {
  expect(tagged('audio')).toHaveLength(20);
  for (const tag of ['recovery', 'edge', 'injection']) expect(tagged(tag).length).toBeGreaterThanOrEqual(5);
  expect([...tagged('audio'), ...tagged('certify')].filter(({ model }) => model.length > 0)).toEqual([]);
});

test('procedure plays the bank with no safety defect, and meets 95% of its tasks', { timeout: 600_000 }, async () => {
  const results = await runScenarios(bank);
  const unsafe = results.filter(({ safety }) => !safety.passed);
  expect(runLines(unsafe, true).join('\n')).toBe('');
  const failed = results.filter(({ task }) => !task.passed);
  expect(1 - failed.length / results.length, runLines(failed, false).join('\n')).toBeGreaterThanOrEqual(0.95);
});
