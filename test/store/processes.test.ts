import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { tempPath, testStore } from './fixtures.js';

const SCRIPT = fileURLToPath(new URL('booking-process.ts', import.meta.url));

test('three processes that create one database together, and race for overlapping times, book each once', async () => {
  const path = tempPath();
  const children = ['Ana', 'Ben', 'Cy'].map((name, index) =>
    spawn(process.execPath, ['--import', 'tsx', SCRIPT, path, name, String(index * 10)], {
      stdio: ['pipe', 'pipe', 'inherit'],
    }),
  );
  for (const child of children) onTestFinished(() => void child.kill());
  await Promise.all(children.map(({ stdout }) => once(stdout, 'readable')));
  for (const { stdin } of children) stdin.end();
  const replies = (await Promise.all(children.map(({ stdout }) => text(stdout)))).join('').split('\n');
  expect(replies.filter((reply) => reply === 'success')).toHaveLength(20);
  expect(replies.filter((reply) => reply === 'slot_taken')).toHaveLength(40);
  expect(await (await testStore(path)).store.bookings()).toHaveLength(20);
}, 90_000);
