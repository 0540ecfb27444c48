import type { Clock } from '../actions/clock.js';

/** Real time, or real time that starts from another moment. */
export function systemClock(startMs?: number): Clock {
  const offsetMs = startMs === undefined ? 0 : startMs - Date.now();
  return {
    nowMs: () => Date.now() + offsetMs,
    after(delayMs, then) {
      const timer = setTimeout(then, delayMs);
      return () => clearTimeout(timer);
    },
  };
}
