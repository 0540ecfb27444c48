import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerProcess } from '../../src/speech/worker-process.js';

const entry = new URL('./obedient-worker.ts', import.meta.url);

async function start(jobTimeoutMs = 20_000): Promise<WorkerProcess<{ order: string }, number>> {
  const worker = await WorkerProcess.open<{ order: string }, number>({
    name: 'worker',
    entry,
    args: [],
    maxJobs: 2,
    jobTimeoutMs,
  });
  onTestFinished(() => worker.close());
  return worker;
}

const failures = (...jobs: Promise<unknown>[]): Promise<unknown[]> => Promise.all(jobs.map((job) => job.catch(String)));

test('a crash rejects the running and the waiting job, and a new process takes the next', async () => {
  const worker = await start();
  const pid = await worker.run({ order: 'pid' });
  const crashed = 'Error: The worker crashed (SIGKILL).';
  expect(await failures(worker.run({ order: 'crash' }), worker.run({ order: 'pid' }))).toEqual([crashed, crashed]);
  expect(await worker.run({ order: 'pid' })).not.toBe(pid);
});

test('neither a job that throws nor a Ctrl-C stops the worker', async () => {
  const worker = await start();
  const pid = await worker.run({ order: 'pid' });
  await expect(worker.run({ order: 'throw' })).rejects.toThrow('The worker failed: as ordered');
  process.kill(pid, 'SIGINT');
  expect(await worker.run({ order: 'pid' })).toBe(pid);
});

test('a worker that hangs is replaced', async () => {
  const worker = await start(2000);
  await expect(worker.run({ order: 'hang' })).rejects.toThrow(/did not answer/);
  expect(await worker.run({ order: 'pid' })).toBeGreaterThan(0);
});

test('a full queue refuses at once, and closing rejects what waits and ends the process', async () => {
  const worker = await start();
  const pid = await worker.run({ order: 'pid' });
  const waiting = failures(worker.run({ order: 'hang' }), worker.run({ order: 'hang' }));
  await expect(worker.run({ order: 'pid' })).rejects.toThrow(/overloaded/);
  await worker.close();
  expect(await waiting).toEqual(['Error: The worker is closed.', 'Error: The worker is closed.']);
  await expect(worker.run({ order: 'pid' })).rejects.toThrow(/closed/);
  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

test.each([
  ['closes it', 'await worker.close();', [0, null]],
  ['is killed', 'process.kill(process.pid, "SIGKILL");', [null, 'SIGKILL']],
])('when the parent %s, both processes end', async (_, ending, status) => {
  const script = `
    const { WorkerProcess } = await import('${new URL('../../src/speech/worker-process.ts', import.meta.url)}');
    const worker = await WorkerProcess.open({ name: 'worker', entry: new URL('${entry}'), args: [], maxJobs: 1, jobTimeoutMs: 60000 });
    await worker.run({ order: 'linger' });
    ${ending}`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  // The worker shares the parent's stderr, so `close` comes only when both have gone.
  expect(await once(parent, 'close')).toEqual(status);
});
