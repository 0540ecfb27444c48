/** Whether a caller who has paused seems to have finished, judged by what the call would make of their words. */
import { lines, questions } from '../../prompts/en.js';
import type { Completeness } from '../language/expectation.js';
import { mayBeCutShort, mayGoOn, saysGoodbye } from '../language/turn-taking.js';
import type { CallRecord } from './record.js';
import type { CallState } from './state.js';
import type { Utterance } from './voice.js';

/** What the agent says when the words meant nothing yet, or gave half of a detail. */
const WANTS_MORE = new Set([
  lines.missed,
  lines.noAnswer,
  ...[questions.menu, questions.lastName, questions.birthYear].map(({ text }) => text),
]);

/** `record`, `phase` and `reply` are those of a rehearsal, at its end. */
export function completenessOf(
  turnsBefore: number,
  record: Readonly<CallRecord>,
  phase: CallState['phase'],
  reply: Utterance[],
): Completeness | undefined {
  const turn = record.turns[turnsBefore];
  // Words that the call itself holds back get no second wait, and an emergency gets none at all.
  if (turn === undefined || phase.name === 'handing') return undefined;
  if (mayGoOn(turn) || reply.some(({ text }) => WANTS_MORE.has(text))) return 'partial';
  if (mayBeCutShort(turn)) return undefined;
  const achieved = (record.counters.usefulTurns.at(-1) ?? 0) > turnsBefore;
  return achieved || (phase.name === 'closing' && saysGoodbye(turn)) ? 'whole' : undefined;
}
