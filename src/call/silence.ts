/** What is said when the caller's turn brings no words. */
import { lines, questions } from '../../prompts/en.js';
import { askAgain } from './consent.js';
import { ask, line, say } from './floor.js';
import { close, handOff } from './moves.js';
import type { Step } from './state.js';

/** Nothing is playing, being said or being worked out. */
export function awaitsCaller({ state }: Pick<Step, 'state'>): boolean {
  const { phase } = state;
  const open = phase.name === 'consent' ? phase.agreed === undefined : ['listening', 'callback'].includes(phase.name);
  return open && [state.playing, state.unspoken, state.speaking, state.pending].every(({ length }) => length === 0);
}

/** Two prompts, then goodbye. */
export function silence(step: Step): void {
  const { state } = step;
  if (state.overdue.length > 0) return overrun(step);
  // A yes to "Are you still there?" must not be taken for the yes to a read-back.
  const mayAsk = state.silences === 0 && state.phase.name !== 'consent';
  const prompt = state.noises > 0 ? lines.missed : mayAsk ? lines.stillThere : lines.cannotHear;
  Object.assign(state, { silences: state.silences + 1, noises: 0, onHold: false, reply: [] });
  if (state.silences > 2) {
    close(step, 'silent', [lines.goodbyeSilent]);
    return;
  }
  promptAgain(step, prompt);
}

/** Sound that never stops and brings no words may be a caller in distress. Two prompts, then a person. */
export function overrun(step: Step): void {
  const { state } = step;
  Object.assign(state, { overruns: state.overruns + 1, silences: 0, noises: 0, onHold: false, reply: [] });
  if (state.overruns > 2) handOff(step, { rule: 'repeated', reason: 'Unbroken speech or noise brought no words' });
  else promptAgain(step, lines.missed);
}

function promptAgain(step: Step, prompt: string): void {
  const { state } = step;
  say(step, line(prompt));
  if (state.phase.name === 'consent') askAgain(step, state.phase);
  else ask(step, step.record.question ?? questions.help);
}
