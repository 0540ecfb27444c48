import type { Reply } from './worker-process.js';

/** The child's side of a `WorkerProcess`. */
export async function serveJobs<Job, Result>(load: () => Promise<(job: Job) => Promise<Result>>): Promise<void> {
  // The channel closes however the parent ends. A worker holds nothing to save, and a kill skips native teardown.
  const end = (): boolean => process.kill(process.pid, 'SIGKILL');
  process.on('disconnect', end);
  if (!process.connected) end();
  // Ctrl-C and service managers signal the whole group, and the parent still needs speech to finish its calls.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

  await answer(async () => {
    const work = await load();
    process.on('message', (job) => answer(() => work(job as Job)));
  });
}

async function answer<Result>(work: () => Promise<Result>): Promise<void> {
  const reply: Reply<Result> = await work().then(
    (result) => ({ result }),
    (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
  );
  // A send fails only when the parent has gone, and `disconnect` deals with that.
  process.send?.(reply, () => undefined);
}

/** Adds the mend to a failure to load a model. */
export async function loadFrom<Model>(path: string, load: (path: string) => Promise<Model>): Promise<Model> {
  try {
    return await load(path);
  } catch (cause) {
    const mend = 'If the download is damaged, delete it and it will be fetched again.';
    throw new Error(`${path} did not load (${(cause as Error).message}). ${mend}`, { cause });
  }
}
