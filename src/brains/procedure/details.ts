/** Takes who the caller is from whatever they say, and asks for what is still missing. */
import { lines, questions } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import type { Question } from '../../call/record.js';
import { birthContext } from '../../call/wish.js';
import { readAddress } from '../../language/address.js';
import { amendBirthDate, findBirthDate, readBirthDate } from '../../language/birth-date.js';
import { readConsent } from '../../language/consent.js';
import { readDigits, readPhone } from '../../language/digits.js';
import { amendEmail, hasNoEmail, readEmail } from '../../language/email.js';
import { asksSomething, readChoice } from '../../language/intent.js';
import { amendName, readName } from '../../language/names.js';
import { readSpelling } from '../../language/spelling.js';
import { normalise, phrases } from '../../language/words.js';
import { miss, note, noted, speak, type Work } from './plan.js';

/** What the caller's words were an answer to. */
export interface Heard {
  text: string;
  /** The key of the question. */
  asked: string;
  /** It follows a read-back that the caller did not accept. */
  objecting: boolean;
}

const MENTIONS: Record<IntakeField, RegExp> = {
  name: phrases('name|surname|spelled|spelt|spelling|misspelled'),
  birthDate: phrases('birth|birthday|birthdate|born|dob|year'),
  email: phrases('email|mail'),
  phone: phrases('phone|(?<!house |street |apartment |unit )number|cell|mobile'),
  address: phrases('(?<!email |your |their )address|street|apartment|unit|house number'),
};
const CORRECTS = phrases(
  '^(?:no|nope)|sorry|actually|wait|i (?:mean|meant|said)|wrong|incorrect|mistake|correction|not|should be',
);
const IS_WRONG = phrases(
  'wrong|incorrect|not (?:right|correct|my)|mistake|misspelled|change|fix|different|another|off',
);
const DECLINES = phrases(
  'rather not|prefer not|do not (?:want to|have|know|remember)|not (?:giving|going to|sure)|no (?:phone|number)|skip|anonymous|none of your',
);
const CALLER_ID = phrases('(?:this|same|that) (?:number|one|phone)|(?:number|one) i am calling');
const APPOINTMENT_WORDS = phrases('\\w+day(?<!birthday)|tomorrow|[ap] ?m|o ?clock|appointment|make it|instead');

const ASKS_FOR: Record<string, IntakeField> = {
  name: 'name',
  lastName: 'name',
  spellName: 'name',
  birthDate: 'birthDate',
  birthYear: 'birthDate',
  whichBirthDate: 'birthDate',
  birthDateByKeypad: 'birthDate',
  email: 'email',
  spellEmail: 'email',
  address: 'address',
  phone: 'phone',
  restOfPhone: 'phone',
  phoneByKeypad: 'phone',
  useCallerId: 'phone',
};

export const fieldAsked = (asked: string): IntakeField | undefined => ASKS_FOR[asked.split(':')[0] ?? ''];

/** Whether a turn may be a correction of a detail: it names it, or it comes right after it or after a read-back. */
function mayAmend(work: Work, { text, objecting }: Heard, field: IntakeField): boolean {
  const words = normalise(text);
  const { notes, turns } = work.turn.record;
  if (MENTIONS[field].test(words)) return true;
  const namesAnother = Object.values(MENTIONS).some((pattern) => pattern.test(words));
  return !namesAnother && (objecting || (notes[field]?.turn === turns.length - 1 && CORRECTS.test(words)));
}

async function takeName(work: Work, heard: Heard): Promise<boolean> {
  const { text, asked } = heard;
  const previous = noted(work, 'name');
  const isAsked = fieldAsked(asked) === 'name' || asked === 'samePerson';
  const spelled = readSpelling(text).length > 0 && !readEmail(text) && fieldAsked(asked) !== 'email';
  const said = readName(text, { asked: isAsked });
  if (asked === 'lastName' && previous) {
    work.plan.oneNameOnly = true;
    const whole = said && (said.includes(' ') && said.startsWith(previous) ? said : `${previous} ${said}`);
    if (said === previous) work.understood = true;
    return said !== previous && note(work, 'name', whole);
  }
  const amending =
    previous && !work.plan.lastFor && (spelled || asked === 'spellName' || mayAmend(work, heard, 'name'));
  const amended = amending ? amendName(previous, text) : undefined;
  // "This is Dana, it's for my son": the caller's own name is not the customer's.
  const callersOwn =
    work.plan.forOther &&
    !isAsked &&
    said &&
    new RegExp(`\\b(?:this is|my name is|i am) ${normalise(said)}`).test(normalise(text));
  const replaces = !previous || isAsked || work.plan.lastFor || heard.objecting || MENTIONS.name.test(normalise(text));
  const saved = await note(work, 'name', amended ?? (replaces && !callersOwn ? said : undefined));
  if (saved) work.plan.lastFor = undefined;
  return saved;
}

async function takeBirthDate(work: Work, heard: Heard): Promise<boolean> {
  const { text, asked } = heard;
  const { plan, turn } = work;
  const context = birthContext(turn.business, turn.nowMs);
  const found = findBirthDate(text, context)?.date;
  if (fieldAsked(asked) !== 'birthDate') {
    const previous = noted(work, 'birthDate');
    const named = MENTIONS.birthDate.test(normalise(text));
    // After a read-back, "no, the 19th" is about the appointment unless it gives a year or says "born".
    const aboutBirth = named || (!APPOINTMENT_WORDS.test(normalise(text)) && mayAmend(work, heard, 'birthDate'));
    const amended = previous && aboutBirth ? amendBirthDate(previous, text, context) : undefined;
    const plain = named || !heard.objecting || amended?.slice(0, 4) !== previous?.slice(0, 4);
    return note(work, 'birthDate', found ?? (plain ? amended : undefined));
  }
  const chosen = plan.birthDates && readChoice(text, plan.birthDates);
  const alone = readBirthDate(text, context);
  const read = alone.kind !== 'resolved' && plan.partial ? readBirthDate(`${plan.partial} ${text}`, context) : alone;
  Object.assign(plan, { partial: undefined, birthDates: undefined });
  if (await note(work, 'birthDate', chosen ?? (read.kind === 'resolved' ? read.date : found))) return true;
  if (read.kind === 'impossible') {
    speak(work, lines.badBirthDate);
    miss(work, 'birthDate');
    return true;
  }
  if (APPOINTMENT_WORDS.test(normalise(text))) return false;
  if (read.kind === 'ambiguous') plan.birthDates = read.options;
  else if (read.kind === 'partial' && read.missing === 'year') plan.partial = text;
  else return false;
  work.understood = true;
  return true;
}

async function takeEmail(work: Work, heard: Heard): Promise<boolean> {
  const { text, asked } = heard;
  const { plan } = work;
  const previous = noted(work, 'email');
  const isAsked = fieldAsked(asked) === 'email';
  const amended = previous && mayAmend(work, heard, 'email') ? amendEmail(previous, text) : undefined;
  const joined =
    isAsked && plan.partial && /^\W*(?:at|dot|@)/i.test(text) ? readEmail(`${plan.partial} ${text}`) : undefined;
  const email = joined ?? amended ?? readEmail(text);
  if (await note(work, 'email', email)) return true;
  if (email) {
    speak(work, lines.badEmail);
    miss(work, 'email');
    return true;
  }
  if ((isAsked || MENTIONS.email.test(normalise(text))) && hasNoEmail(text) && (isAsked || !previous)) {
    plan.without.push('email');
    work.understood = true;
    return isAsked;
  }
  return false;
}

const MAX_GROUP_DIGITS = 6;

async function takePhone(work: Work, heard: Heard): Promise<boolean> {
  const { text, asked } = heard;
  const { plan, turn } = work;
  const { country } = turn.business;
  const { from } = turn.record;
  const isAsked = fieldAsked(asked) === 'phone';
  const digits = readDigits(text);
  const whole =
    readPhone(text, country) ?? (isAsked && plan.partial ? readPhone(`${plan.partial}${digits}`, country) : undefined);
  if (await note(work, 'phone', whole)) return true;
  if (!isAsked) return false;
  const consent = readConsent(text);
  if (asked === 'useCallerId' && consent === 'no') {
    plan.misses.phone ??= 0;
    work.understood = true;
    return true;
  }
  const ours =
    asked === 'useCallerId' ? consent === 'yes' || CALLER_ID.test(normalise(text)) : CALLER_ID.test(normalise(text));
  if (ours && (await note(work, 'phone', from))) return true;
  const gathered = `${plan.partial ?? ''}${digits}`;
  if (whole || digits.length < 2 || digits.length > MAX_GROUP_DIGITS || gathered.length > 9) return false;
  plan.partial = gathered;
  work.understood = true;
  return true;
}

function takeAddress(work: Work, heard: Heard): Promise<boolean> {
  const asked = fieldAsked(heard.asked) === 'address';
  if (!work.turn.business.intake.includes('address')) return Promise.resolve(false);
  return note(work, 'address', readAddress(heard.text, { asked }));
}

const TAKERS = { name: takeName, birthDate: takeBirthDate, email: takeEmail, phone: takePhone, address: takeAddress };

/** Returns the fields that the turn spoke to. */
export async function takeDetails(work: Work, heard: Heard): Promise<IntakeField[]> {
  const taken: IntakeField[] = [];
  const words = normalise(heard.text);
  const before = { ...work.turn.record.notes };
  for (const [field, take] of Object.entries(TAKERS) as [IntakeField, typeof takeName][]) {
    const took = await take(work, heard);
    const changed = before[field]?.value !== noted(work, field);
    const pointedAt =
      heard.objecting && MENTIONS[field].test(words) && (IS_WRONG.test(words) || heard.asked === 'whatToChange');
    if (pointedAt && !changed && !asksSomething(heard.text.replace(/\b(?:can|could) (?:you|we|i)\b.*/i, ''))) {
      // A name is kept, to be mended by its spelling.
      if (field === 'name') work.plan.respell = true;
      else work.turn.forget(field);
      miss(work, field);
      work.understood = true;
    }
    if (took && changed) work.plan.partial = undefined;
    if (took || pointedAt) taken.push(field);
  }
  return taken;
}

/** The question went unanswered: the caller declined, or was not understood. */
export function noteUnanswered(work: Work, { text, asked }: Heard): void {
  const field = fieldAsked(asked);
  if (!field || asked === 'lastName') return;
  if (
    DECLINES.test(normalise(text)) ||
    (asked !== 'useCallerId' && /^(?:no|nope)(?: thanks| thank you)?$/.test(normalise(text)))
  ) {
    work.plan.without.push(field);
    work.understood = true;
  } else if (!work.understood && asked !== 'useCallerId') {
    miss(work, field);
    if (field === 'email') work.plan.partial = text;
  }
}

/** The next question about one detail, or undefined when it is known. After a miss it asks in another way. */
export function questionFor(work: Work, field: IntakeField, onRecord = false): Question | undefined {
  const { plan, turn } = work;
  const value = noted(work, field);
  const misses = plan.misses[field];
  if (field === 'name' && plan.respell) {
    plan.respell = false;
    return questions.spellName;
  }
  if (field === 'name' && value && !value.includes(' ') && !plan.oneNameOnly && /^\p{Script=Latin}/u.test(value)) {
    return questions.lastName;
  }
  if (value || plan.without.includes(field)) return undefined;
  switch (field) {
    case 'name':
      if (misses) return questions.spellName;
      return onRecord ? questions.nameOnRecord : plan.forOther ? questions.theirName : questions.name;
    case 'birthDate':
      if (plan.birthDates) return questions.whichBirthDate(plan.birthDates);
      if (plan.partial) return questions.birthYear;
      if (misses) return questions.birthDateByKeypad(turn.business);
      return plan.forOther ? questions.theirBirthDate : questions.birthDate;
    case 'email':
      return misses ? questions.spellEmail : questions.email;
    case 'address':
      return questions.address;
    case 'phone':
      if (plan.partial) return { ...questions.restOfPhone, key: `restOfPhone:${plan.partial.length}` };
      if (misses) return questions.phoneByKeypad;
      return turn.record.from && misses === undefined ? questions.useCallerId(turn.record.from) : questions.phone;
  }
}
