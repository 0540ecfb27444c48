/** Takes who the caller is from whatever they say. */
import { lines } from '../../../prompts/en.js';
import type { IntakeField } from '../../business/business.js';
import { findProvider, findService } from '../../business/lookup.js';
import { birthContext } from '../../call/wish.js';
import { amendAddress, readAddress } from '../../language/address.js';
import { amendBirthDate, findBirthDate, readBirthDate } from '../../language/birth-date.js';
import { readChoice } from '../../language/choices.js';
import * as cue from '../../language/cues.js';
import { readDigits, readPhone } from '../../language/digits.js';
import { amendEmail, hasNoEmail, joinEmail, readEmail, startsEmail } from '../../language/email.js';
import { amendName, readName, readOpeningName, sameName, sharesPart, withLastName } from '../../language/names.js';
import { readSpelling } from '../../language/spelling.js';
import { normalise } from '../../language/words.js';
import { fieldAsked } from './intake.js';
import { type Heard, miss, note, noted, partsOf, speak, type Work } from './plan.js';

/** How a turn stands to one detail. */
interface Stance {
  isAsked: boolean;
  /** It names the detail, or it corrects something that no other detail has claimed. */
  mayAmend: boolean;
}

/** True when the turn spoke to the detail. */
type Taker = (work: Work, heard: Heard, stance: Stance) => Promise<boolean>;

function keepPart(work: Work, field: IntakeField, part: string): true {
  work.plan.partial = { field, parts: [...partsOf(work, field), part] };
  work.understood = true;
  return true;
}

function refuseValue(work: Work, field: IntakeField, line: string): true {
  speak(work, line);
  miss(work, field);
  return true;
}

function amendedName(work: Work, { text, words, asked }: Heard, { mayAmend }: Stance): string | undefined {
  const previous = noted(work, 'name');
  if (!previous || work.plan.lastFor) return undefined;
  if (cue.MENTIONS.name.test(words) || asked === 'spellName') return amendName(previous, text);
  const spelled = readSpelling(text).length > 0;
  if (readEmail(text) || (!spelled && findProvider(work.turn.business, text))) return undefined;
  const amended = spelled || mayAmend ? amendName(previous, text) : undefined;
  // Stray words are no correction: one part of the name has to stand.
  if (amended && !spelled && !sharesPart(amended, previous)) return undefined;
  // Letters in answer to another question are the name only if they sound like it.
  const field = fieldAsked(asked);
  if (field === 'email') return mayAmend && amended && (!spelled || sameName(amended, previous)) ? amended : undefined;
  return field === 'address' && !mayAmend ? undefined : amended;
}

/** In "This is Dana, it's for my son", the caller's own name is not the customer's. */
const isCallersOwn = ({ plan }: Work, name: string, words: string): boolean =>
  plan.person !== undefined && plan.goal !== 'message' && cue.introduces(words, normalise(name));

function givenName(work: Work, heard: Heard, { isAsked }: Stance): string | undefined {
  const { text, words, asked, objecting } = heard;
  const open = !noted(work, 'name') || work.plan.lastFor !== undefined;
  const invited = isAsked || (asked === 'samePerson' && heard.consent !== 'yes');
  const name = readName(text, { asked: invited }) ?? (open && !fieldAsked(asked) ? readOpeningName(text) : undefined);
  if (!name || (!isAsked && isCallersOwn(work, name, words))) return undefined;
  const completes = name.startsWith(`${noted(work, 'name')} `);
  return open || invited || objecting || completes || cue.MENTIONS.name.test(words) ? name : undefined;
}

async function takeLastName(work: Work, { text, words }: Heard, first: string): Promise<boolean> {
  const whole = withLastName(first, text);
  if (whole && whole !== first) return note(work, 'name', whole);
  work.plan.oneNameOnly = whole !== undefined || cue.ONE_NAME_ONLY.test(words) || cue.BARE_NO.test(words);
  work.understood ||= work.plan.oneNameOnly;
  return work.plan.oneNameOnly;
}

const takeName: Taker = async (work, heard, stance) => {
  const previous = noted(work, 'name');
  if (heard.asked === 'lastName' && previous) return takeLastName(work, heard, previous);
  const name = amendedName(work, heard, stance) ?? givenName(work, heard, stance);
  // "Another one for Leo" is the Leo of the last booking.
  const isLast = name !== undefined && work.plan.lastFor?.startsWith(`${name} `);
  const saved = await note(work, 'name', isLast ? work.plan.lastFor : name);
  if (saved) work.plan.lastFor = undefined;
  return saved;
};

function unaskedBirthDate(work: Work, { text, words, objecting }: Heard, { mayAmend }: Stance): string | undefined {
  const context = birthContext(work.turn.business, work.turn.nowMs);
  const previous = noted(work, 'birthDate');
  const found = findBirthDate(text, context)?.date;
  if (work.plan.person && !previous && cue.OWN_BIRTH.test(words)) return undefined;
  if (found || !previous || !mayAmend) return found;
  const amended = amendBirthDate(previous, text, context);
  if (cue.MENTIONS.birthDate.test(words)) return amended;
  if (!amended) return undefined;
  // "No, the 19th" is about the visit, unless it gives a year, stays in the month of birth, or directly follows it.
  const { notes, turns } = work.turn.record;
  const otherYear = amended.slice(0, 4) !== previous.slice(0, 4);
  const follows = notes.birthDate?.turn === turns.length - 1 && !objecting;
  return otherYear || follows || cue.namesMonth(words, previous) ? amended : undefined;
}

const takeBirthDate: Taker = async (work, heard, stance) => {
  if (!stance.isAsked) return note(work, 'birthDate', unaskedBirthDate(work, heard, stance));
  const { text, words } = heard;
  const { plan, turn } = work;
  const context = birthContext(turn.business, turn.nowMs);
  const chosen = plan.birthDates && readChoice(text, plan.birthDates);
  const alone = readBirthDate(text, context);
  const read =
    alone.kind === 'resolved' ? alone : readBirthDate([...partsOf(work, 'birthDate'), text].join(' '), context);
  const previous = noted(work, 'birthDate');
  const whole = read.kind === 'resolved' ? read.date : findBirthDate(text, context)?.date;
  Object.assign(plan, { partial: undefined, birthDates: undefined });
  if (await note(work, 'birthDate', chosen ?? whole ?? (previous && amendBirthDate(previous, text, context))))
    return true;
  if (cue.ABOUT_THE_VISIT.test(words)) return false;
  if (read.kind === 'impossible') return refuseValue(work, 'birthDate', lines.badBirthDate);
  if (read.kind === 'partial' && read.missing === 'year') return keepPart(work, 'birthDate', text);
  if (read.kind !== 'ambiguous') return false;
  plan.birthDates = read.options;
  work.understood = true;
  return true;
};

function dictatedEmail(work: Work, { text }: Heard, { isAsked, mayAmend }: Stance): string | undefined {
  const previous = noted(work, 'email');
  const parts = isAsked ? partsOf(work, 'email') : [];
  const alone = previous && mayAmend ? amendEmail(previous, text) : readEmail(text);
  // A caller may start again from the beginning, or go on from "dot".
  const goesOn = parts.length > 0 && (!alone || cue.CONTINUES_EMAIL.test(normalise(text)));
  return (goesOn ? joinEmail([...parts, text]) : undefined) ?? alone;
}

const MAX_EMAIL_PARTS = 2;

const takeEmail: Taker = async (work, heard, stance) => {
  const { text, words } = heard;
  const email = dictatedEmail(work, heard, stance);
  if (email) return (await note(work, 'email', email)) || refuseValue(work, 'email', lines.badEmail);
  const aboutEmail = stance.isAsked || (cue.MENTIONS.email.test(words) && !noted(work, 'email'));
  const offersPhone = stance.isAsked && cue.MENTIONS.phone.test(words) && cue.INSTEAD.test(words);
  if ((aboutEmail && hasNoEmail(text)) || offersPhone) {
    work.plan.without.push('email');
    work.understood = true;
    return stance.isAsked;
  }
  const begun = stance.isAsked && !cue.CORRECTS.test(words) && startsEmail(text);
  return begun && partsOf(work, 'email').length < MAX_EMAIL_PARTS && keepPart(work, 'email', text);
};

const MAX_PARTIAL_DIGITS = 9;
const MAX_GROUP_DIGITS = 6;

const takePhone: Taker = async (work, { text, words, asked, consent }, { isAsked }) => {
  const { business, record } = work.turn;
  const digits = readDigits(text);
  const gathered = [...partsOf(work, 'phone'), digits].join('');
  const whole = readPhone(text, business.country) ?? (isAsked ? readPhone(gathered, business.country) : undefined);
  if (whole || !isAsked) return note(work, 'phone', whole);
  const offered = asked === 'useCallerId';
  const agrees = offered && (consent === 'yes' || cue.OPENS_WITH_YES.test(words));
  if (agrees || (cue.CALLER_ID.test(words) && consent !== 'no')) return note(work, 'phone', record.from);
  if (digits && !cue.isOnlyNumbers(words)) return false;
  if (offered && consent === 'no') {
    work.plan.misses.phone ??= 0;
    work.understood = true;
    if (!digits) return true;
  }
  const isGroup = digits.length >= 2 && digits.length <= MAX_GROUP_DIGITS && gathered.length <= MAX_PARTIAL_DIGITS;
  return isGroup && keepPart(work, 'phone', digits);
};

const takeAddress: Taker = async (work, { text }, { isAsked, mayAmend }) => {
  if (!work.turn.business.intake.includes('address')) return false;
  const previous = noted(work, 'address');
  const whole = readAddress(text, { asked: isAsked });
  const amends = previous && mayAmend;
  return note(work, 'address', whole ?? (amends ? amendAddress(previous, text) : undefined));
};

/** An unlabelled correction goes to the first of these that can make sense of it. */
const TAKERS: Record<IntakeField, Taker> = {
  phone: takePhone,
  address: takeAddress,
  birthDate: takeBirthDate,
  name: takeName,
  email: takeEmail,
};
const FIELDS = Object.keys(TAKERS) as IntakeField[];

export const fieldsNamed = (words: string): IntakeField[] => FIELDS.filter((field) => cue.MENTIONS[field].test(words));

/** The caller says that a detail is wrong without giving the right one. A name is kept, to be mended by its spelling. */
function reopen(work: Work, field: IntakeField): void {
  if (field === 'name') work.plan.respell = true;
  else work.turn.forget(field);
  miss(work, field);
  work.understood = true;
}

const findsFault = ({ words, asked, objecting, consent }: Heard): boolean =>
  cue.IS_WRONG.test(words) || asked === 'whatToChange' || (objecting && consent === 'no');

function objectsToVisit({ turn }: Work, { text, words }: Heard): boolean {
  const aspects = [cue.OBJECTS_TO_WHEN, cue.OBJECTS_TO_SERVICE, cue.OTHER_PROVIDER, cue.ABOUT_THE_VISIT];
  return aspects.some((pattern) => pattern.test(words)) || findService(turn.business, text).length > 0;
}

export interface Taken {
  /** The details that the turn spoke to. */
  spokenTo: IntakeField[];
  /** Those of them that had another value before. */
  corrected: IntakeField[];
}

export async function takeDetails(work: Work, heard: Heard): Promise<Taken> {
  const { words, objecting } = heard;
  const asked = fieldAsked(heard.asked);
  const named = fieldsNamed(words);
  const taken: Taken = { spokenTo: [], corrected: [] };
  let unclaimed = named.length === 0 && (objecting || cue.CORRECTS.test(words)) && !objectsToVisit(work, heard);
  for (const field of new Set([...(asked ? [asked] : []), ...FIELDS])) {
    const before = noted(work, field);
    const isNamed = named.includes(field);
    const took = await TAKERS[field](work, heard, { isAsked: field === asked, mayAmend: isNamed || unclaimed });
    const changed = before !== noted(work, field);
    const faulted = isNamed && !took && findsFault(heard);
    if (faulted && (before || objecting) && field !== asked) reopen(work, field);
    if (changed && work.plan.partial?.field === field) work.plan.partial = undefined;
    if (took || faulted) taken.spokenTo.push(field);
    if (changed && took && before) taken.corrected.push(field);
    unclaimed &&= !changed;
  }
  return taken;
}
