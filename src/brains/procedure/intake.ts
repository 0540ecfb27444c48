/** Asks for the details that are still missing. */
import { questions } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import type { Question } from '../../call/record.js';
import * as cue from '../../language/cues.js';
import { type Heard, miss, note, noted, partsOf, use, type Work } from './plan.js';

const QUESTIONS_ABOUT: Record<IntakeField, string[]> = {
  name: ['name', 'lastName', 'spellName'],
  birthDate: ['birthDate', 'birthYear', 'whichBirthDate', 'birthDateByKeypad'],
  email: ['email', 'restOfEmail', 'spellEmail'],
  address: ['address'],
  phone: ['phone', 'restOfPhone', 'phoneByKeypad', 'useCallerId'],
};
const MAX_EMAIL_MISSES = 3;
const MAX_PHONE_MISSES = 3;

export function fieldAsked(asked: string): IntakeField | undefined {
  const [key = ''] = asked.split(':');
  return (Object.keys(QUESTIONS_ABOUT) as IntakeField[]).find((field) => QUESTIONS_ABOUT[field].includes(key));
}

/** The question went unanswered: the caller declined, or was not understood. */
export function noteUnanswered(work: Work, { words, asked }: Heard): void {
  const field = fieldAsked(asked);
  if (!field || asked === 'useCallerId' || cue.HOLDS_ON.test(words)) return;
  if (asked === 'lastName') {
    work.plan.respell = !work.understood;
    return;
  }
  if (cue.DECLINES.test(words) || cue.BARE_NO.test(words)) {
    work.plan.without.push(field);
    work.understood = true;
  } else if (!work.understood && !cue.ASKS_WHY.test(words)) {
    miss(work, field);
  }
}

function askName({ plan }: Work, name: string | undefined): Question | undefined {
  if (plan.respell) {
    plan.respell = false;
    return questions.spellName;
  }
  if (name)
    return name.includes(' ') || plan.oneNameOnly || !/^\p{Script=Latin}/u.test(name) ? undefined : questions.lastName;
  if (plan.misses.name) return questions.spellName;
  if (plan.goal !== 'book' && plan.goal !== 'message') return questions.nameOnRecord;
  return plan.person ? questions.theirName : questions.name;
}

function askBirthDate(work: Work): Question {
  const { plan, turn } = work;
  if (plan.birthDates) return questions.whichBirthDate(plan.birthDates);
  if (partsOf(work, 'birthDate').length > 0) return questions.birthYear;
  if (plan.misses.birthDate) return questions.birthDateByKeypad(turn.business);
  return plan.person ? questions.theirBirthDate : questions.birthDate;
}

function askEmail(work: Work): Question {
  if (partsOf(work, 'email').length > 0) return questions.restOfEmail;
  return work.plan.misses.email ? questions.spellEmail : questions.email;
}

function askPhone(work: Work): Question {
  const { from } = work.turn.record;
  const misses = work.plan.misses.phone;
  const groups = partsOf(work, 'phone').length;
  // Each group of digits is progress, so each asking is a new question.
  if (groups > 0) return { ...questions.restOfPhone, key: `restOfPhone:${groups}` };
  if (misses) return questions.phoneByKeypad;
  return from && misses === undefined ? questions.useCallerId(from) : questions.phone;
}

const ASK = { birthDate: askBirthDate, email: askEmail, phone: askPhone, address: () => questions.address };

/** The next question about one detail, or undefined when it is known. After a miss it asks in another way. */
export function questionFor(work: Work, field: IntakeField): Question | undefined {
  const value = noted(work, field);
  if (!value && work.plan.without.includes(field)) return undefined;
  if (field === 'name') return askName(work, value);
  return value ? undefined : ASK[field](work);
}

/** The first of these details that is missing. Asking for a name changes the plan, so later ones are left alone. */
export function firstQuestion(work: Work, fields: IntakeField[]): Question | undefined {
  return fields.reduce<Question | undefined>((found, field) => found ?? questionFor(work, field), undefined);
}

export const identityFields = ({ turn }: Work): IntakeField[] =>
  turn.business.intake.filter((field) => field === 'name' || field === 'birthDate');

async function recognise(work: Work): Promise<void> {
  const { plan, turn } = work;
  const { record } = turn;
  if (plan.lookedUp || !record.from || !noted(work, 'name')) return;
  // A miss here counts against the caller's guesses, so it is risked once.
  const known = record.actions.some(({ state, args }) => state === 'confirmed' && args.name === noted(work, 'name'));
  if (record.counters.failedLookUps.length > 0 && !known) return;
  plan.lookedUp = true;
  const found = await use(work, 'look_up_caller', {}, 'A returning customer need not give their details again');
  if (found.ok) await note(work, 'name', record.verified?.customer.name);
}

/** A returning customer is not asked again for what their record holds. */
export async function intake(work: Work): Promise<Question | undefined> {
  const { plan, turn } = work;
  const { business, record } = turn;
  const identity = identityFields(work);
  const asking = firstQuestion(work, identity);
  if (asking) return asking;
  await recognise(work);
  const customer = record.verified?.customer;
  const isTheirs = customer?.name === noted(work, 'name') && customer?.birthDate === noted(work, 'birthDate');
  const onRecord = (field: IntakeField): boolean => isTheirs && Boolean(customer?.[field]) && !plan.misses[field];
  const rest = business.intake.filter((field) => !identity.includes(field) && !onRecord(field));
  // Without caller ID, staff would have no way to reach the customer.
  const phoneMisses = plan.misses.phone ?? 0;
  if (record.from ? phoneMisses > 0 : phoneMisses < MAX_PHONE_MISSES) rest.push('phone');
  if ((plan.misses.email ?? 0) >= MAX_EMAIL_MISSES) plan.without.push('email');
  return firstQuestion(work, rest);
}
