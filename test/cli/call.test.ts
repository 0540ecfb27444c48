import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { localPath } from '../../src/channels/local/path.js';
import { addCallCommand } from '../../src/cli/call.js';
import { SetupError } from '../../src/desk/settings.js';
import { readWav, writeWav } from '../../src/speech/audio.js';
import { FakeSpeech, spoken, wordsIn } from '../channels/local/fake-speech.js';
import { AUTH_TOKEN, PUBLIC_URL, startTestServer } from '../support/server.js';

const CALL_TIMEOUT_MS = 90_000;
const folder = mkdtempSync(join(tmpdir(), 'deskline-call-'));
const out = join(folder, 'call.wav');
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function file(name: string, bytes: Buffer | string): string {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

async function run(...args: string[]): Promise<string> {
  let printed = '';
  const program = new Command().configureOutput({
    writeOut(text) {
      printed += text;
    },
  });
  addCallCommand(program);
  await program.parseAsync(['call', '--no-transcript', '--out', out, ...args], { from: 'user' });
  return printed;
}

test(
  'it finds the server by HOST and PORT, plays a recording, and saves what it heard',
  async () => {
    const paths = { local: localPath(new FakeSpeech()) };
    const { server } = await startTestServer({ env: { DESKLINE_VOICE: 'local' }, paths });
    const env = { HOST: '127.0.0.1', PORT: new URL(server.url).port, PUBLIC_URL, TWILIO_AUTH_TOKEN: AUTH_TOKEN };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const turn = file('park.wav', writeWav({ samples: spoken('where can I park?'), sampleRate: 8000 }));
    expect(await run(turn)).toContain(`What the caller heard is in ${out}.`);
    const heard = wordsIn(readWav(readFileSync(out)).samples);
    expect(heard).toContain('How can I help you? There is free parking');
    expect(heard).not.toContain('park?');
  },
  CALL_TIMEOUT_MS,
);

test.each([
  ['no server', ['keys:1'], /No server answers at .*deskline serve/],
  ['a bad WAV', [file('bad.wav', 'not audio')], /bad\.wav\. Not a readable WAV file/],
  ['a missing WAV', [join(folder, 'missing.wav')], /missing\.wav\. ENOENT/],
  ['a key that no phone has', ['keys:12x'], /0-9, \* and #/],
  ['an empty turn', [' '], /no words/],
  ['a number with no country', ['--from', '5550147', 'keys:1'], /--from must be/],
  ['an address with no scheme', ['--url', 'localhost:3000', 'keys:1'], /--url must be/],
  ['nowhere to save', ['--out', join(folder, 'missing', 'call.wav'), 'keys:1'], /Can't save the call/],
])('%s is a clear error', async (_, args, message) => {
  const { server } = await startTestServer();
  await server.close();
  const error = await run('--url', server.url, ...args).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toMatch(message);
});
