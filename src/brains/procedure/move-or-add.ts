/** A caller who books what they already have may have meant to move it. */
import { lines, questions } from '../../../prompts/en.js';
import type { Appointment } from '../../actions/providers.js';
import type { Question } from '../../call/record.js';
import { readMoveOrAdd } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { readPerson } from '../../language/party.js';
import { normalise } from '../../language/words.js';
import { type Heard, noted, speak, type Work } from './plan.js';

const MAX_LISTED = 3;

/** The customer's upcoming appointments of this service, but for those that this call has made. */
function alreadyHeld(work: Work): Appointment[] {
  const { verified, actions } = work.turn.record;
  if (!verified || verified.customer.name !== noted(work, 'name')) return [];
  const { birthDate } = verified.customer;
  if (birthDate && birthDate !== noted(work, 'birthDate')) return [];
  const madeNow = (start: string): boolean =>
    actions.some(({ state, args }) => state === 'confirmed' && args.start === start);
  return verified.appointments.filter(({ service, start }) => service === noted(work, 'service') && !madeNow(start));
}

export function askMoveOrAdd(work: Work): Question | undefined {
  const { plan, turn } = work;
  const held = alreadyHeld(work);
  if (held.length === 0 || plan.addsOne || cue.WANTS_ONE_MORE.test(normalise(plan.stated ?? ''))) return undefined;
  if (turn.record.question?.key !== 'moveOrAdd') speak(work, lines.existing(held.slice(0, MAX_LISTED), turn.business));
  return questions.moveOrAdd;
}

/** True when the turn answers that question. A move keeps the chosen time, which is searched again as a move. */
export function takeMoveOrAdd(work: Work, { text, asked }: Heard): boolean {
  const { plan } = work;
  const forAnother = (readPerson(text) ?? plan.person) !== plan.person;
  const choice = asked === 'moveOrAdd' && plan.goal === 'book' && !forAnother ? readMoveOrAdd(text) : undefined;
  if (!choice) return false;
  const [only, rival] = alreadyHeld(work);
  if (choice === 'add') plan.addsOne = true;
  else Object.assign(plan, { goal: 'move', stale: true, appointment: rival ? undefined : only?.id });
  work.understood = true;
  return true;
}
