/** The core's only source of time, so that tests and the simulator can run it faster than life. */
export interface Clock {
  nowMs(): number;
  /** Runs `then` once, and returns the function that cancels it. */
  after(delayMs: number, then: () => void): () => void;
}

export const TIMED_OUT = Symbol('timed out');

/** Waits for `work`, but no longer than `limitMs`. The work itself goes on. */
export async function within<T>(clock: Clock, limitMs: number, work: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let cancel = (): void => {};
  const timeout = new Promise<typeof TIMED_OUT>((resolve) => {
    cancel = clock.after(limitMs, () => resolve(TIMED_OUT));
  });
  try {
    return await Promise.race([work, timeout]);
  } finally {
    cancel();
  }
}
