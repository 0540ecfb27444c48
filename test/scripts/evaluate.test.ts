import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test.each([
  [['7b'], "unknown argument '7b'"],
  [['--repeat', '0'], '--repeat needs a number'],
  [['--results'], '--results needs a folder'],
])('%j says what is wrong', (args, message) => {
  const run = spawnSync('scripts/evaluate.sh', args, { encoding: 'utf8' });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
