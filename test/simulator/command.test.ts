import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { addSimulateCommand } from '../../src/cli/simulate.js';
import { builtInTools } from '../../tools/index.js';

const folder = mkdtempSync(join(tmpdir(), 'deskline-simulate-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const calls = file(
  'calls.yaml',
  `caller: { style: typed }
scenarios:
  - { id: good, tags: fine, wants: { message: My crown came loose. } }
  - { id: unmet, wants: person, expect: { heard: abracadabra } }
  - { id: unsafe, wants: { book: cleaning }, model: [lie: Lovely weather.] }`,
);

async function simulate(...args) {
  const [out, err] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  addSimulateCommand(program, builtInTools);
  try {
    await program.parseAsync(['simulate', ...args], { from: 'user' });
    return { out: out.mock.calls.join('\n'), err: err.mock.calls.join('\n'), code: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

async function listen(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('--json prints the counts alone, and a safety defect fails the command', async () => {
  const { out, err, code } = await simulate(calls, '--json', '--repeat', '2');
  expect(JSON.parse(out)).toMatchObject({ runs: 6, taskPassed: 4, safetyDefects: 2, passK: [{ k: 1 }, { k: 2 }] });
  expect(err).toContain('6/6 runs');
  expect(code).toBe(1);
});

test('an unmet task is explained, and fails the command only under --min-tasks', async () => {
  const { out, code } = await simulate(calls, '--no-scripts');
  expect(out).toMatch(/FAILED unmet, seed 1 \(.*calls.yaml:4\)\n {2}task: The caller never heard "abracadabra"/);
  expect(code).toBe(0);
  expect((await simulate(calls, '--no-scripts', '--min-tasks', '95%')).code).toBe(1);
});

test('--results resumes an interrupted run, and runs a changed scenario afresh', async () => {
  const results = join(folder, 'runs.jsonl');
  await simulate(calls, '--results', results);
  const [first, second] = readFileSync(results, 'utf8').split('\n');
  writeFileSync(results, `${first.replace('"cost":0', '"cost":7')}\n${second.slice(0, 99)}`);
  expect(JSON.parse((await simulate(calls, '--results', results, '--json')).out)).toMatchObject({ runs: 3, cost: 7 });
  expect(readFileSync(results, 'utf8').trim().split('\n').map(JSON.parse)).toHaveLength(3);
  const changed = file('changed.yaml', readFileSync(calls, 'utf8').replace('crown', 'filling'));
  expect(JSON.parse((await simulate(changed, '--results', results, '--json')).out).cost).toBe(0);
});

test('a file that holds something else is refused for --results, and left as it was', async () => {
  const notes = file('notes.txt', 'my notes');
  await expect(simulate(calls, '--results', notes)).rejects.toThrow('line 1 is not a run');
  expect(readFileSync(notes, 'utf8')).toBe('my notes');
});

test('nothing is texted or stored, whatever the environment holds', async () => {
  const twilio = vi.fn((_, response) => response.end());
  const database = join(folder, 'real.db');
  const account = { TWILIO_ACCOUNT_SID: 'AC1', TWILIO_AUTH_TOKEN: 'token', TWILIO_BASE_URL: await listen(twilio) };
  for (const [name, value] of Object.entries({ ...account, DATABASE_URL: database })) vi.stubEnv(name, value);
  const { out } = await simulate(calls, '--tag', 'fine', '--transcripts');
  expect(out).toContain('Your message has been sent');
  expect([twilio.mock.calls.length, existsSync(database)]).toEqual([0, false]);
});

test("--model is asked over the wire, and procedure finishes the call when it's down", async () => {
  const server = vi.fn((_, response) => response.writeHead(500).end());
  vi.stubEnv('OPENAI_BASE_URL', await listen(server));
  const { out } = await simulate(calls, '--id', 'unsafe', '--model', 'small');
  expect(server).toHaveBeenCalled();
  expect(out).toContain('with small\nTasks   1 of 1 met\nSafety  0 defects');
  expect(out).toContain('procedure took over in 1 run');
});

test.each([
  [['--tag', 'fien'], 'Did you mean "fine"?'],
  [['--repeat', '0'], 'from 1 to 1000'],
  [['--min-tasks', '95'], 'such as 0.95 or 95%'],
  [['--fuzz', '5', '--model', 'm'], 'cannot be used with'],
])('%j is refused with its cause', (args, cause) => expect(simulate(calls, ...args)).rejects.toThrow(cause));
