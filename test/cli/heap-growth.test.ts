import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const BUILT = new URL('../../dist/src/cli/heap-growth.js', import.meta.url).href;
/** Keeps about 20 MB alive, and replaces all of it twenty times. */
const CHURN = `
  const live = [];
  for (let made = 0; made < 400_000; made++) live[made % 20_000] = new Array(128).fill(made);`;

function fullCollections(setUp, ...nodeFlags) {
  const program = `import { collectSeldom } from '${BUILT}'; ${setUp}; ${CHURN}`;
  // Without marking in the background, the count does not depend on the machine's speed.
  const flags = [
    '--trace-gc',
    '--no-incremental-marking',
    '--max-semi-space-size=1',
    ...nodeFlags,
    '--input-type=module',
  ];
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, '-e', program], { encoding: 'utf8' });
  expect(stderr).toBe('');
  return stdout.match(/Mark-Compact/g).length;
}

test('V8 takes the setting while it runs, and an operator who gave Node their own keeps it', () => {
  const seldom = fullCollections(
    "(await import('node:v8')).setFlagsFromString('--heap-growing-percent=10'); collectSeldom()",
  );
  const operators = fullCollections('collectSeldom()', '--heap-growing-percent=10');
  expect(operators).toBeGreaterThan(2 * seldom);
});
