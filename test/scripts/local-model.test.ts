import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/desk/settings.js';

/** Runs the script on a machine with a shell and nothing else. */
function runBare(...args: string[]): { status: number | null; stderr: string } {
  const home = mkdtempSync(join(tmpdir(), 'deskline-bare-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const program of ['bash', 'cat', 'dirname']) {
    symlinkSync(execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim(), join(home, program));
  }
  return spawnSync(packageFile('scripts/local-model.sh'), args, { env: { HOME: home, PATH: home }, encoding: 'utf8' });
}

test.each([
  [['--prepare'], 'needs llama-server or micromamba on PATH'],
  [['7b'], "unknown argument '7b'"],
  [['--port', 'http'], '--port needs a number'],
])('%j on a bare machine says what is wrong', (args, message) => {
  expect(runBare(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('--check finds nothing ready on a bare machine, and fetches nothing', () => {
  expect(runBare('--check')).toMatchObject({ status: 1, stderr: '' });
});
