import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GUARDS, switchedOff } from '../../scripts/guards.js';
import { loadScenarios } from '../../src/simulator/load.js';

const read = (file: string): string => readFileSync(file, 'utf8');

test.each(GUARDS)('the edit that switches off "$name" still applies', (guard) => {
  for (const [file, text] of switchedOff(guard, read)) expect(text).not.toBe(read(file));
});

test('an edit that no longer fits the source is an error', () => {
  expect(() => switchedOff(GUARDS[0], () => '')).toThrow('0 times, not once');
});

test('each guard names a scenario or a test that exists', () => {
  const ids = loadScenarios().map(({ id }) => id);
  expect(GUARDS.filter(({ noticedBy }) => !ids.includes(noticedBy) && !existsSync(noticedBy))).toEqual([]);
});
