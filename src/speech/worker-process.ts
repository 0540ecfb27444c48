import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** A worker sends one reply when its model has loaded, then one for each job. */
export type Reply<Result> = { result: Result } | { error: string };

export interface WorkerOptions {
  /** Names the worker in errors. */
  name: string;
  entry: URL;
  args: string[];
  maxJobs: number;
  jobTimeoutMs: number;
}

interface Pending<Result> {
  resolve(result: Result): void;
  reject(error: Error): void;
}

const LOAD_TIMEOUT_MS = 180_000;

/** The worker script beside `from`: compiled in the package, TypeScript in a checkout. */
export function workerEntry(path: string, from: string): URL {
  return new URL(`${path}${extname(new URL(from).pathname)}`, from);
}

/**
 * Runs jobs one at a time in a child process. It is not a thread, because a crash in native code
 * would then end every call, and ONNX Runtime can crash as its threads exit.
 */
export class WorkerProcess<Job extends object, Result> {
  readonly #options: WorkerOptions;
  /** While the worker is `busy`, the first job is the one that it is running. */
  readonly #jobs: (Pending<Result> & { job: Job })[] = [];
  #state: 'stopped' | 'loading' | 'idle' | 'busy' | 'closed' = 'stopped';
  #child: ChildProcess | undefined;
  #opening: Pending<void> | undefined;
  #watchdog: NodeJS.Timeout | undefined;

  private constructor(options: WorkerOptions) {
    this.#options = options;
  }

  /** Resolves when the model has loaded. */
  static async open<Job extends object, Result>(options: WorkerOptions): Promise<WorkerProcess<Job, Result>> {
    const worker = new WorkerProcess<Job, Result>(options);
    await new Promise<void>((resolve, reject) => {
      worker.#opening = { resolve, reject };
      worker.#start();
    });
    return worker;
  }

  async run(job: Job): Promise<Result> {
    const { name, maxJobs } = this.#options;
    if (this.#state === 'closed') throw new Error(`The ${name} is closed.`);
    if (this.#jobs.length >= maxJobs) throw new Error(`The ${name} is overloaded: ${maxJobs} jobs are waiting.`);
    return new Promise((resolve, reject) => {
      this.#jobs.push({ job, resolve, reject });
      if (this.#state === 'stopped') this.#start();
      else this.#sendNext();
    });
  }

  async close(): Promise<void> {
    const exited = this.#child && new Promise((resolve) => this.#child?.once('close', resolve).once('exit', resolve));
    this.#stop('is closed.');
    this.#state = 'closed';
    await exited;
  }

  #start(): void {
    const { entry, args } = this.#options;
    const child = fork(fileURLToPath(entry), args, {
      execArgv: entry.pathname.endsWith('.ts') ? ['--import', typeScriptLoader()] : [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.#child = child;
    this.#state = 'loading';
    this.#watch(LOAD_TIMEOUT_MS);
    child.on('message', (reply) => child === this.#child && this.#receive(reply as Reply<Result>));
    child.on('error', (error) => child === this.#child && this.#fail(`failed: ${error.message}`));
    child.on('exit', (code, signal) => child === this.#child && this.#fail(`crashed (${signal ?? `code ${code}`}).`));
  }

  #receive(reply: Reply<Result>): void {
    clearTimeout(this.#watchdog);
    if (this.#state === 'loading' && 'error' in reply) {
      this.#fail(`could not start: ${reply.error}`);
      return;
    }
    const pending = this.#state === 'busy' ? this.#jobs.shift() : undefined;
    if ('error' in reply) pending?.reject(new Error(`The ${this.#options.name} failed: ${reply.error}`));
    else pending?.resolve(reply.result);
    this.#opening?.resolve();
    this.#state = 'idle';
    this.#sendNext();
  }

  #sendNext(): void {
    const next = this.#jobs[0];
    if (this.#state !== 'idle' || !next) return;
    this.#state = 'busy';
    this.#watch(this.#options.jobTimeoutMs);
    this.#child?.send(next.job);
  }

  #watch(timeoutMs: number): void {
    this.#watchdog = setTimeout(() => this.#fail(`did not answer within ${timeoutMs} ms.`), timeoutMs);
  }

  /** One that dies while loading waits for the next job before it tries again, so it can't restart in a loop. */
  #fail(reason: string): void {
    const hadLoaded = this.#state !== 'loading';
    this.#stop(reason);
    if (hadLoaded) this.#start();
  }

  #stop(reason: string): void {
    const error = new Error(`The ${this.#options.name} ${reason}`);
    clearTimeout(this.#watchdog);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
    this.#state = 'stopped';
    this.#opening?.reject(error);
    for (const pending of this.#jobs.splice(0)) pending.reject(error);
  }
}

function typeScriptLoader(): string {
  return pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
}
