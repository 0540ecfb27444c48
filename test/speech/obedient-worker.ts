import { serveJobs } from '../../src/speech/serve-jobs.js';

await serveJobs(async () => async ({ order }: { order: string }) => {
  if (order === 'crash') process.kill(process.pid, 'SIGKILL');
  if (order === 'throw') throw new Error('as ordered');
  if (order === 'hang') await new Promise(() => undefined);
  // Like native threads, this would keep the process alive if nothing ended it.
  if (order === 'linger') setInterval(() => undefined, 1000);
  return process.pid;
});
