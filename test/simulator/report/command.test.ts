import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addSimulateCommand } from '../../../src/cli/simulate.js';
// The command loads this on demand, which would count against the test's time.
import '../../../src/simulator/index.js';
import { builtInTools } from '../../../tools/index.js';

test('simulate writes both reports', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-report-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ['log', 'error'] as const) vi.spyOn(console, name).mockImplementation(() => {});
  const [calls, html, junit] = ['calls.yaml', 'report.html', 'junit.xml'].map((name) => join(folder, name));
  writeFileSync(calls, 'wants: person\nexpect: { heard: abracadabra }');
  const program = new Command().exitOverride();
  addSimulateCommand(program, builtInTools);
  await program.parseAsync(['simulate', calls, '--html', html, '--junit', junit], { from: 'user' });
  for (const report of [html, junit]) expect(readFileSync(report, 'utf8')).toMatch(/never heard \S+abracadabra/);
});
