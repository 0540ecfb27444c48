import { TIMED_OUT, within } from '../actions/clock.js';
import { observeEvents } from '../store/event-observers.js';
import type { Store } from '../store/store.js';
import type { Switchboard } from './switchboard.js';

const DATABASE_WAIT_MS = 2000;
/** Anyone can ask, so the database is asked no more often than this. */
const DATABASE_ANSWER_KEPT_MS = 1000;
const FAILED_CALLS = 3;
/** A server that is sent no calls can't show that its voice has mended, so a failure is forgotten. */
const FAILURE_KEPT_MS = 60_000;

export interface Readiness {
  database: boolean;
  voice: boolean;
  serving: boolean;
}

/** Whether the database answers. `keptMs` is how old an answer may be. */
export type DatabaseCheck = (keptMs?: number) => Promise<boolean>;

export function watchReadiness(board: Switchboard, databaseAnswers: DatabaseCheck): () => Promise<Readiness> {
  const voiceWorks = watchVoice(board);
  return async () => ({ database: await databaseAnswers(), voice: voiceWorks(), serving: board.phase === 'serving' });
}

export function watchDatabase({ clock }: Switchboard, store: Pick<Store, 'ping'>): DatabaseCheck {
  let last: { answeredAtMs: number; answer: Promise<boolean> } | undefined;
  return async (keptMs = DATABASE_ANSWER_KEPT_MS) => {
    if (!last || last.answeredAtMs + keptMs <= clock.nowMs()) {
      // One ping at a time, however long it hangs.
      const ping = { answeredAtMs: Number.POSITIVE_INFINITY, answer: store.ping().then(isUp, isDown) };
      void ping.answer.then(() => {
        ping.answeredAtMs = clock.nowMs();
      });
      last = ping;
    }
    const answer = await within(clock, DATABASE_WAIT_MS, last.answer);
    return answer !== TIMED_OUT && answer;
  };
}

const isUp = (): boolean => true;
const isDown = (): boolean => false;

/** A voice is judged by real calls: a probe would cost money at OpenAI, and there is none for ConversationRelay. */
function watchVoice({ database, clock }: Switchboard): () => boolean {
  /** The latest calls whose voice failed, since any caller was last heard. */
  let failed: { callId: string; atMs: number }[] = [];
  observeEvents(database, (callId, event) => {
    if (event.type === 'heard' && failed.length > 0) failed = [];
    if (event.type !== 'failure' || event.part !== 'voice') return;
    failed = [...failed.filter((each) => each.callId !== callId), { callId, atMs: clock.nowMs() }].slice(-FAILED_CALLS);
  });
  return () => failed.length < FAILED_CALLS || failed.every(({ atMs }) => clock.nowMs() - atMs > FAILURE_KEPT_MS);
}
