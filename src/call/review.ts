import type { Action } from '../actions/action.js';
import { TIMED_OUT, within } from '../actions/clock.js';
import { describeError, type Session } from './session.js';
import { isReadable, judge, type Review, type Supervisor, type Verdict } from './supervisor.js';

/** Counted here, where the supervisor can't reach: its third "retry" or "ask" in a call is a stop. */
const MAX_RETRIES = 2;

/** Asks the supervisor about an action while its read-back plays. It always ends in a verdict. */
export async function review(session: Session, supervisor: Supervisor, action: Action): Promise<void> {
  const { record, services } = session;
  const stop = new AbortController();
  let answers: Review | undefined;
  let verdict: Verdict;
  try {
    const asked = supervisor.review({ record, action, signal: stop.signal, charge: session.charge });
    const answer = await within(services.clock, supervisor.timeoutMs, asked);
    if (answer === TIMED_OUT) throw new Error('it timed out');
    if (!isReadable(answer)) throw new Error('its answer was not a set of probabilities');
    answers = answer;
    verdict = judge(answer, supervisor.threshold);
  } catch (error) {
    verdict = { step: supervisor.whenUnavailable, reason: `no review: ${describeError(error)}` };
  } finally {
    stop.abort();
  }
  if ((verdict.step === 'retry' || verdict.step === 'ask') && ++record.counters.supervisorRetries > MAX_RETRIES) {
    verdict = { step: 'stop', reason: `${verdict.reason} once too often` };
  }
  session.trace({
    type: 'review',
    actionId: action.id,
    review: answers,
    verdict: verdict.step,
    reason: verdict.reason,
  });
  session.send({ type: 'reviewed', actionId: action.id, verdict });
}
