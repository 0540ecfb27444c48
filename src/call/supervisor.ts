import type { Action } from '../actions/action.js';
import type { ModelUsage } from './brain.js';
import type { CallRecord } from './record.js';

export type Step = 'continue' | 'retry' | 'ask' | 'stop';

/** A second model's answers about one proposed write, as probabilities. */
export interface Review {
  risky: number;
  looping: number;
  /** That the arguments match what the caller asked for. */
  matches: number;
  next: Record<Step, number>;
}

export interface Supervisor {
  /** Runs while the read-back plays. It throws when the model is down or its answer can't be read. */
  review(request: {
    record: Readonly<CallRecord>;
    action: Action;
    signal: AbortSignal;
    charge(usage: ModelUsage): void;
  }): Promise<Review>;
  /** The choice of next step is followed only at or above this probability. */
  readonly threshold: number;
  readonly timeoutMs: number;
  /** What a missing review means for the write. */
  readonly whenUnavailable: 'stop' | 'continue';
}

export interface Verdict {
  step: Step;
  reason: string;
}

const isProbability = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;

export function isReadable(review: Review): boolean {
  const { next } = review;
  const numbers = [review.risky, review.looping, review.matches, next?.continue, next?.retry, next?.ask, next?.stop];
  return numbers.every(isProbability);
}

/** A yes/no answer on the wrong side of even is a hard stop, whatever step the model chose. */
export function judge(review: Review, threshold: number): Verdict {
  if (review.risky > 0.5) return { step: 'stop', reason: 'the step looks risky' };
  if (review.looping > 0.5) return { step: 'stop', reason: 'the agent seems to be looping' };
  if (review.matches < 0.5) return { step: 'stop', reason: 'the details may not be what the caller asked for' };
  const step = (['stop', 'ask', 'retry'] as const).find((choice) => review.next[choice] >= threshold);
  return step ? { step, reason: `the supervisor chose to ${step}` } : { step: 'continue', reason: 'no objection' };
}
