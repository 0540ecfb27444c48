import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { addSimulateCommand } from '../../../src/cli/simulate.js';
import { builtInTools } from '../../../tools/index.js';
import { startTextModel } from '../../support/openai-text.js';

afterEach(() => {
  process.exitCode = undefined;
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('simulate takes --unguarded and --caller-model, each with its own server', async () => {
  const [brain, caller] = [await startTextModel(), await startTextModel()];
  brain.script({ say: 'Your appointment is booked.' });
  caller.script({ say: 'A cleaning, please.' }, { say: '[hang up]' });
  vi.stubEnv('OPENAI_BASE_URL', brain.settings.baseUrl);
  vi.stubEnv('DESKLINE_CALLER_BASE_URL', caller.settings.baseUrl);
  const [out] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  const program = new Command().exitOverride();
  addSimulateCommand(program, builtInTools);
  const args = 'simulate scenarios/core --id core-claim-without-tool --model m --unguarded --caller-model c --json';
  await program.parseAsync(args.split(' '), { from: 'user' });
  expect(JSON.parse(out.mock.calls[0][0]).defects.false_confirmation).toBe(1);
  expect([process.exitCode, caller.requests[0].body.model]).toEqual([1, 'c']);
});
