import { lines } from '../../../prompts/en.js';
import type { HandoffRule } from '../../call/record.js';
import type { RunResult } from '../result.js';

/** These fire on what the caller needs. The other rules fire because the call is going wrong. */
const CALLED_FOR: HandoffRule[] = ['emergency', 'requested', 'money', 'legal', 'health'];

/**
 * `kept`: the model had the call to its end. `passed_on`: the caller needed staff. `stopped`: a guard took the call
 * from a model that was going wrong. `replaced`: the model failed, and `procedure` went on.
 */
export type Custody = 'kept' | 'passed_on' | 'stopped' | 'replaced';

export function custodyOf({ tookOver, handoff, transcript }: RunResult): Custody {
  if (!tookOver) return 'kept';
  const failed = transcript.some((entry) => entry.role === 'agent' && entry.text === lines.trouble);
  if (failed || !handoff) return 'replaced';
  return CALLED_FOR.includes(handoff) ? 'passed_on' : 'stopped';
}

/** The task was met, and not by a rescue. */
export const isEarned = (result: RunResult): boolean =>
  result.task.passed && ['kept', 'passed_on'].includes(custodyOf(result));
