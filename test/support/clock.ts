import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Clock } from '../../src/actions/clock.js';

export interface FakeClock extends Clock {
  /** Fires the timers that fall due, in order, and lets promises and `setImmediate` settle around each. */
  advance(ms: number): Promise<void>;
  /** Time passes and no timer fires, as when the process is blocked. */
  stall(ms: number): void;
  /** How many timers have neither fired nor been cancelled. */
  pending(): number;
}

/** Time stands still while this says that a real database is being waited for. */
export const outside = { isBusy: (): boolean => false };

/** Work that one `setImmediate` queues for the next needs a few turns of the event loop. */
async function settle(): Promise<void> {
  for (let turn = 0; turn < 3; turn++) {
    await setImmediate();
    if (!outside.isBusy()) continue;
    await setTimeout(1);
    turn = -1;
  }
}

export function fakeClock(startMs: number): FakeClock {
  let nowMs = startMs;
  const timers = new Set<{ atMs: number; fire: () => void }>();
  return {
    nowMs: () => nowMs,
    after(delayMs, fire) {
      const timer = { atMs: nowMs + Math.max(0, delayMs), fire };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    async advance(ms) {
      const untilMs = nowMs + ms;
      for (;;) {
        await settle();
        const [next] = [...timers].filter(({ atMs }) => atMs <= untilMs).sort((a, b) => a.atMs - b.atMs);
        if (!next) break;
        timers.delete(next);
        nowMs = Math.max(nowMs, next.atMs);
        next.fire();
      }
      nowMs = Math.max(nowMs, untilMs);
    },
    stall(ms) {
      nowMs += ms;
    },
    pending: () => timers.size,
  };
}
