/** Moving, cancelling and checking: finding the caller's appointment, and the next step with it. */
import { lines, questions } from '../../../prompts/en.js';
import type { Appointment } from '../../actions/providers.js';
import { mayChange } from '../../call/policy.js';
import type { Question } from '../../call/record.js';
import { readChoice } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { readRelative } from '../../language/relative.js';
import { splitMove } from '../../language/when.js';
import { propose } from './booking.js';
import { dropGoal } from './goal.js';
import { firstQuestion, identityFields } from './intake.js';
import { offerRequest } from './message.js';
import { breakNews, type Heard, isRefused, note, noted, speak, use, type Work } from './plan.js';
import { keepProviderIfAble } from './service.js';
import { chooseSlot, matching, wishesIn } from './slots.js';

const MAX_LISTED = 4;

/** Takes the words for which appointment is meant. False when the turn may also hold a new time. */
export function takeWhich(work: Work, { text, words, asked, objecting }: Heard): boolean {
  const { plan } = work;
  if (objecting && cue.THE_OTHER_ONE.test(words)) {
    Object.assign(plan, {
      notAppointment: plan.appointment,
      appointment: undefined,
      which: undefined,
      justMade: undefined,
    });
    work.turn.forget('offer', 'slot');
    work.understood = true;
    return true;
  }
  if (plan.goal === 'cancel' && cue.ALL_OF_THEM.test(words) && plan.next.length === 0) {
    plan.next.push({ goal: 'cancel', text: '' });
    Object.assign(plan, { which: 'the first one' });
    speak(work, lines.oneAtATime);
    work.understood = true;
    return true;
  }
  const { from, to } = plan.goal === 'move' ? splitMove(text) : {};
  if (plan.goal === 'move' && asked !== 'appointment' && (!from || plan.appointment)) return false;
  const namesWhen = wishesIn(work, text).length > 0;
  if (from || namesWhen || asked === 'appointment') plan.which = from ?? text;
  if (objecting && namesWhen) Object.assign(plan, { appointment: undefined, justMade: undefined });
  work.understood ||= namesWhen || asked === 'appointment';
  const appointments = work.turn.record.verified?.appointments ?? [];
  const picks = asked === 'appointment' && namesWhen && !from;
  const namesNewTime = picks ? matching(work, text, appointments).length === 0 : readRelative(text);
  return plan.goal !== 'move' || !(to || namesNewTime);
}

/** A misheard birth date or name gets one more try each. The caller hears only what they said themselves. */
function askAgain(work: Work): Question | undefined {
  const { plan } = work;
  const field = identityFields(work).findLast((each) => !plan.rechecked.includes(each));
  if (!field) return undefined;
  plan.rechecked.push(field);
  speak(work, lines.lookedUpAs(noted(work, 'name') ?? '', noted(work, 'birthDate')));
  return field === 'name' ? questions.spellName : questions.birthDateAgain;
}

/** The next question on the way to the caller's record, or undefined once it is open. */
async function verify(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { record } = turn;
  if (record.verified && record.verified.customer.name === noted(work, 'name')) return undefined;
  if (!record.from && !record.actions.some(({ state }) => state === 'confirmed')) {
    breakNews(work, 'noLookUp');
    return offerRequest(work, plan.stated);
  }
  const asking = firstQuestion(work, identityFields(work));
  if (asking) return asking;
  const found = await lookUp(work);
  if (found === 'found') return undefined;
  breakNews(work, found === 'unavailable' ? 'noDiary' : 'noRecord');
  return (found === 'denied' ? askAgain(work) : undefined) ?? offerRequest(work, plan.stated);
}

async function lookUp(work: Work): Promise<string> {
  const { plan, turn } = work;
  const guess = `${noted(work, 'name')} ${noted(work, 'birthDate')}`;
  if (plan.rechecked.length > 0 && turn.record.counters.failedLookUps.includes(guess)) return 'denied';
  const found = await use(work, 'look_up_caller', {}, 'The caller gave their name and birth date');
  if (!found.ok) return found.code;
  await note(work, 'name', turn.record.verified?.customer.name);
  return 'found';
}

function pickAppointment(work: Work, all: Appointment[]): Appointment | undefined {
  const { which = '', appointment, notAppointment, justMade } = work.plan;
  const left = all.filter(({ id }) => id !== notAppointment);
  const byPlace = readChoice(which, left);
  const narrowings = [
    left.filter(({ id }) => id === appointment),
    left,
    byPlace ? [byPlace] : [],
    matching(work, which, left),
    left.filter(({ start }) => start === justMade),
    left.filter(({ service }) => service === noted(work, 'service')),
    left.filter(({ provider }) => provider === noted(work, 'provider')),
  ];
  return narrowings.find(({ length }) => length === 1)?.[0];
}

function report(work: Work, appointments: Appointment[]): Question {
  const { goal } = work.plan;
  const found = appointments.length > 0;
  speak(work, found ? lines.existing(appointments.slice(0, MAX_LISTED), work.turn.business) : lines.noAppointments);
  // The words for the new time still hold, if the caller now books instead.
  const { when } = work.plan;
  dropGoal(work);
  if (!found) work.plan.when = when;
  return found || goal === 'cancel' ? questions.anythingElse : questions.wantToBook;
}

/** In "move my appointment on Tuesday", the day is the old one. */
function beginMove(work: Work, picked: Appointment): void {
  const { plan, turn } = work;
  const namesNewTime = (text: string): boolean =>
    Boolean(splitMove(text).to ?? readRelative(text)) || matching(work, text, [picked]).length === 0;
  plan.when = plan.when.filter(namesNewTime);
  if (plan.when.length === 0) speak(work, lines.existing([picked], turn.business));
}

async function move(work: Work, picked: Appointment): Promise<Question | undefined> {
  const service = work.turn.business.services.find(({ name }) => name === picked.service);
  if (service) keepProviderIfAble(work, service);
  const choosing = await chooseSlot(work, picked);
  if (choosing || work.turn.signal.aborted) return choosing;
  const input = { appointment: picked.id, slot: noted(work, 'slot') };
  return propose(work, 'move_appointment', input, 'The verified caller chose this slot');
}

export async function changeExisting(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const verifying = await verify(work);
  if (verifying || turn.signal.aborted) return verifying;
  const appointments = turn.record.verified?.appointments ?? [];
  if (appointments.length === 0 || plan.goal === 'check') return report(work, appointments);
  const picked = pickAppointment(work, appointments);
  if (!picked) return questions.appointment(appointments.slice(0, MAX_LISTED), turn.business);
  const isNew = plan.appointment !== picked.id;
  plan.appointment = picked.id;
  if (mayChange(turn, picked.id).kind !== 'allow') {
    speak(work, lines.tooLateToChange);
    return offerRequest(work, plan.stated);
  }
  if (plan.goal === 'move') {
    if (isNew) beginMove(work, picked);
    return move(work, picked);
  }
  if (isRefused(work)) return questions.whatNext;
  return propose(work, 'cancel_appointment', { appointment: picked.id }, 'The verified caller asked to cancel');
}
