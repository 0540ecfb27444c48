/** A caller who does not pause: their words so far are read for an emergency, and the wait for the rest has an end. */
import { isEcho, isFiller, saysGoodbye } from '../language/turn-taking.js';
import { MAX_TURN_CHARS } from '../language/words.js';
import { doubtTheYes, offer, recordPending } from './hearing.js';
import type { Handoff } from './record.js';
import { emergencyIn } from './rules.js';
import { awaitsCaller, overrun } from './silence.js';
import type { CallEvent, Step, Words } from './state.js';

/** Each report repeats the words before it, so only a call's first emergency is taken from them. */
function readInterim(step: Step, interim: string): { words: Words; emergency?: Handoff } {
  const text = interim.slice(-MAX_TURN_CHARS).trim();
  const raised = step.record.handoffs.some(({ rule }) => rule === 'emergency');
  return { words: { text, sure: false }, emergency: raised || isFiller(text) ? undefined : emergencyIn(step, text) };
}

export function overheard(step: Step, { text, stale }: Extract<CallEvent, { type: 'overheard' }>): void {
  const { state } = step;
  const { words, emergency } = readInterim(step, text);
  if (!stale && !isFiller(words.text)) state.speaking = state.speaking.map((speech) => ({ ...speech, hasWords: true }));
  if (emergency) offer(step, words);
}

/** Nobody is left to hear the advice, but staff must still be told. */
export function overheardAtHangUp(step: Step, interim: string): void {
  const { words, emergency } = readInterim(step, interim);
  if (!emergency || step.state.speaking.some(({ over }) => over && isEcho(words.text, over))) return;
  step.effects.push({ type: 'take_turn', words }, { type: 'hand_over', handoff: emergency, fired: true });
}

/** The caller has had the floor for too long. Whatever words have come are their turn. */
export function stopWaiting(step: Step): void {
  const { state } = step;
  // Speech with no id is a channel's own interruption, whose words may never come.
  state.overdue = [...state.overdue, ...state.speaking.filter(({ id }) => id)];
  state.speaking = [];
  doubtTheYes(step);
  if (state.overdue.length === 0) return;
  const wantsNothing = state.pending.every(({ text, unbroken }) => unbroken || saysGoodbye(text));
  if (state.phase.name === 'closing' && wantsNothing) finishGoodbye(step);
  else if (awaitsCaller(step)) overrun(step);
}

/** Talk that never pauses over a goodbye is taken for background. Its pieces were read for an emergency as they came. */
function finishGoodbye(step: Step): void {
  const { state } = step;
  recordPending(step);
  state.unspoken = state.unspoken.map((speech) => ({ ...speech, interrupt: 'never' }));
}
