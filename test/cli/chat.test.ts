import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLINIC, TO_READ_BACK } from '../support/call.js';

/** Runs the built command in a folder of its own, set up by a `.env` file. */
function installation(business = CLINIC) {
  const cwd = mkdtempSync(join(tmpdir(), 'deskline-chat-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'clinic.yaml'), business);
  writeFileSync(join(cwd, '.env'), '\uFEFFDESKLINE_BUSINESS="clinic.yaml"\r\nOPENAI_API_KEY=\r\n');
  return (args, turns = [], env = {}) => {
    const input = turns.map((turn) => `${turn}\n`).join('');
    const options = { cwd, input, encoding: 'utf8', env: { PATH: process.env.PATH, ...env } };
    const { stdout, stderr, status } = spawnSync(process.execPath, [resolve('dist/bin/deskline.js'), ...args], options);
    return { stderr, status, objects: () => stdout.trim().split('\n').map(JSON.parse) };
  };
}

const CHAT = ['chat', '--json', '--from', '(312) 555-0147', '--now', '2027-01-04T09:00'];

test('chat --json speaks, listens once a turn and ends with the actions, which trace then shows', () => {
  const deskline = installation();
  const printed = deskline(CHAT, [...TO_READ_BACK, 'yes']).objects();
  expect(printed[0]).toEqual({ type: 'say', text: expect.stringContaining('Birch Dental') });
  expect(printed.filter(({ type }) => type === 'listen')).toHaveLength(6);
  const args = {
    start: '2027-01-12T09:00:00-06:00',
    name: 'Dana Reyes',
    birthDate: '1984-03-09',
    email: 'dana@gmail.com',
  };
  const end = printed.at(-1);
  expect(end).toMatchObject({
    type: 'end',
    handoff: null,
    actions: [{ tool: 'book_appointment', state: 'confirmed', args }],
  });
  const states = deskline(['trace', end.call, '--json'])
    .objects()
    .flatMap(({ state }) => state ?? []);
  expect(states).toEqual(['proposed', 'authorized', 'attempted', 'confirmed']);
});

test('the end of input is a hang-up, and the open request reaches the inbox', () => {
  const deskline = installation();
  expect(deskline(CHAT, TO_READ_BACK).objects().at(-1)).toMatchObject({ actions: [{ state: 'withdrawn' }] });
  expect(deskline(['inbox', '--json']).objects()).toMatchObject([{ kind: 'abandoned' }]);
});

test.each([
  [['chat', '--now', 'tomorrow'], {}, '--now must be an ISO time'],
  [['chat', '--from', '12'], {}, '--from must be a phone number'],
  [['chat'], { DESKLINE_BRAIN: 'gpt' }, 'DESKLINE_BRAIN must be one of procedure, chat, realtime'],
  [['chat'], { DESKLINE_BRAIN: 'chat' }, 'needs OPENAI_API_KEY'],
  [['serve'], { DESKLINE_VOICE: 'relay', DESKLINE_BRAIN: 'realtime' }, "can't carry"],
  [['chat'], { DESKLINE_BUSINESS: 'none.yaml' }, 'none.yaml'],
])('%j with %j names its mistake, with no stack', (args, env, message) => {
  const { stderr, status } = installation()(args, [], env);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});
