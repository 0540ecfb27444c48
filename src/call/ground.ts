/** Each identity value traces to the caller's final words, to caller ID or to their record, or it is refused. */
import { distance } from 'fastest-levenshtein';
import type { Business } from '../business/business.js';
import { findProvider, findService } from '../business/lookup.js';
import { addressWasSaid } from '../language/address.js';
import { amendBirthDate, findBirthDate, readBirthDate } from '../language/birth-date.js';
import { claimsAction } from '../language/claims.js';
import { findPhones, readDigits, readPhone } from '../language/digits.js';
import { emailWasSaid, isReservedEmail, readEmail } from '../language/email.js';
import { amendName, nameWasSaid, readName, sameName } from '../language/names.js';
import { looksLikePlaceholder } from '../language/placeholder.js';
import { readSpelling } from '../language/spelling.js';
import { normalise, phrases } from '../language/words.js';
import { progress } from './guards.js';
import { Refusal, refuse } from './observation.js';
import type { CallRecord, Note, NoteField } from './record.js';
import type { CallFacts } from './tool.js';
import { birthContext } from './wish.js';

const CORRECTS = phrases('no|not|sorry|actually|wait|mean|meant|wrong|correction|instead|rather');
/** A number or date may be dictated over this many turns. */
const TURNS_JOINED = 5;

const unsaid = (field: NoteField): Refusal =>
  refuse('ungrounded', `The caller has not given that ${field}. Ask them for it, and never guess.`, field);
const outdated = (field: NoteField, value: string): Refusal =>
  refuse('ungrounded', `The caller has since corrected the ${field} to ${JSON.stringify(value)}.`, field);

/** The last turn, counted from 1, that gives a value alone or with the turns just before it. */
function lastTurn(turns: string[], gives: (text: string) => boolean, joined = 1): number | undefined {
  for (let size = 1; size <= joined; size++) {
    const index = turns.findLastIndex(
      (_, end) => end + 1 >= size && gives(turns.slice(end + 1 - size, end + 1).join(' ')),
    );
    if (index >= 0) return index + 1;
  }
  return undefined;
}

/** The first turn by which everything in a value had been said. */
function turnThatCompletes(turns: string[], wasSaid: (turns: string[]) => boolean): number | undefined {
  if (!wasSaid(turns)) return undefined;
  return (
    lastTurn(turns, (text) => wasSaid([text])) ?? turns.findIndex((_, end) => wasSaid(turns.slice(0, end + 1))) + 1
  );
}

/** Refuses a value when a later turn takes it back and gives another of its kind. */
function unlessCorrected(
  field: NoteField,
  note: Note,
  turns: string[],
  read: (text: string) => string | undefined,
): Note | Refusal {
  const corrections = turns.slice(note.turn).filter((text) => CORRECTS.test(normalise(text)));
  const latest = corrections.map(read).findLast((value) => value !== undefined);
  return latest !== undefined && latest !== note.value ? outdated(field, latest) : note;
}

/** The same name in other letters, and not the name of the next child. */
function respells(spelled: string, heard: string): boolean {
  const initials = (name: string): string => name.replace(/(\S)\S*/g, '$1').toLowerCase();
  return sameName(spelled, heard) || (initials(spelled) === initials(heard) && distance(spelled, heard) <= 3);
}

function groundName(given: string, { business, record }: CallFacts): Note | Refusal {
  const { turns, notes } = record;
  const value = given.trim().replace(/\s+/g, ' ');
  if (!/^[\p{L}\p{M}][\p{L}\p{M} .'’-]*$/u.test(value) || value.split(' ').length > 6 || claimsAction(value)) {
    return refuse('invalid', 'A name is up to six words of letters.', 'name');
  }
  const amended = notes.name && amendName(notes.name.value, turns.at(-1) ?? '') === value;
  const turn = amended ? turns.length : turnThatCompletes(turns, (some) => nameWasSaid(value, some));
  if (!turn) return unsaid('name');
  // "Caller" or "Dr. Chen" can be among the caller's words without being their name.
  const ours = [business.name, ...[...business.providers, ...business.staff].map(({ name }) => name)];
  const suspect = looksLikePlaceholder(value) || ours.some((name) => normalise(name).endsWith(normalise(value)));
  const givenAsName = (text: string): boolean =>
    [true, false].some((asked) => sameName(readName(text, { asked }) ?? '', value));
  if (suspect && !amended && !lastTurn(turns, givenAsName, 2)) return unsaid('name');
  // The spelling wins over what was heard.
  const spelling = turns.slice(turn - 1).findLast((text) => readSpelling(text).length > 0 && !readEmail(text));
  const spelled = spelling && !amended ? amendName(value, spelling) : undefined;
  return { value: spelled && respells(spelled, value) ? spelled : value, turn };
}

function groundBirthDate(given: string, { business, record, nowMs }: CallFacts): Note | Refusal {
  const { turns, notes } = record;
  const context = birthContext(business, nowMs);
  const parsed = readBirthDate(given, context);
  if (parsed.kind !== 'resolved') return refuse('invalid', 'A birth date is a past date, as YYYY-MM-DD.', 'birthDate');
  const value = parsed.date;
  const read = (text: string): string | undefined => findBirthDate(text, context)?.date;
  const gives = (text: string): boolean => {
    const said = readBirthDate(text, context);
    return (
      (said.kind === 'resolved' && said.date === value) ||
      (said.kind === 'ambiguous' && said.options.includes(value)) ||
      read(text) === value
    );
  };
  const earlier = [notes.birthDate?.value, ...turns.map(read)].filter((date) => date !== undefined);
  const amends = (text: string): boolean => earlier.some((date) => amendBirthDate(date, text, context) === value);
  const turn = lastTurn(turns, gives, TURNS_JOINED) ?? lastTurn(turns, amends);
  return turn ? unlessCorrected('birthDate', { value, turn }, turns, read) : unsaid('birthDate');
}

function groundEmail(given: string, { business, record: { turns } }: CallFacts): Note | Refusal {
  const value = /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(given.trim()) ? given.trim().toLowerCase() : readEmail(given);
  if (!value) return refuse('invalid', 'That is not an email address. Pass null if the caller has none.', 'email');
  if (isReservedEmail(value) || value === business.email?.toLowerCase()) {
    return refuse('denied', "That address is reserved or is the business's own. Ask the caller for theirs.", 'email');
  }
  const turn = turnThatCompletes(turns, (some) => emailWasSaid(value, some));
  return turn ? unlessCorrected('email', { value, turn }, turns, readEmail) : unsaid('email');
}

function groundPhone(given: string, { business, record }: CallFacts): Note | Refusal {
  const { country } = business;
  const value = readPhone(given, country);
  if (!value) return refuse('invalid', 'That is not a whole phone number.', 'phone');
  if (value === record.from) return { value, turn: 0 };
  if (isOurNumber(business, value)) {
    return refuse('denied', "That is one of the business's own numbers. Ask the caller for theirs.", 'phone');
  }
  const gives = (text: string): boolean =>
    findPhones(text, country).includes(value) || readPhone(readDigits(text), country) === value;
  const turn = lastTurn(record.turns, gives, TURNS_JOINED);
  return turn
    ? unlessCorrected('phone', { value, turn }, record.turns, (text) => readPhone(text, country))
    : unsaid('phone');
}

const isOurNumber = ({ phone, staff }: Business, number: string): boolean =>
  number === phone || staff.some((member) => member.phone === number);

function groundAddress(given: string, { business, record }: CallFacts): Note | Refusal {
  const value = given.trim();
  if (business.address && normalise(business.address).startsWith(normalise(value))) {
    return refuse('denied', "That is the business's own address. Ask the caller for theirs.", 'address');
  }
  const turn = turnThatCompletes(record.turns, (some) => addressWasSaid(value, some));
  return turn ? { value, turn } : unsaid('address');
}

/** Services and providers come from the business file, and the read-back names them. */
function groundService(given: string, { business, record }: CallFacts): Note | Refusal {
  const { services } = business;
  const exact = services.find(({ name }) => name.toLowerCase() === given.toLowerCase());
  const [service, rival] = exact ? [exact] : findService(business, given);
  if (service && !rival) return { value: service.name, turn: record.turns.length };
  return refuse('invalid', `The service must be one of: ${services.map(({ name }) => name).join(', ')}.`, 'service');
}

function groundProvider(given: string, { business, record }: CallFacts): Note | Refusal {
  const provider = business.providers.find(({ name }) => name === given) ?? findProvider(business, `with ${given}`);
  if (typeof provider === 'object') return { value: provider.name, turn: record.turns.length };
  const names = business.providers.map(({ name }) => name).join(', ');
  return refuse('invalid', `The provider must be null or one of: ${names}.`, 'provider');
}

/** The id of the slot that the caller chose. */
function groundSlot(value: string, { record }: CallFacts): Note | Refusal {
  if (record.slots.some(({ id }) => id === value)) return { value, turn: record.turns.length };
  return refuse('ungrounded', 'That is not a slot that find_slots returned.', 'slot');
}

function groundReason(given: string, { record }: CallFacts): Note | Refusal {
  const value = quote(given, 'reason', record);
  return value instanceof Refusal ? value : { value, turn: record.turns.length };
}

const GROUNDS: Record<NoteField, (given: string, facts: CallFacts) => Note | Refusal> = {
  name: groundName,
  birthDate: groundBirthDate,
  email: groundEmail,
  phone: groundPhone,
  address: groundAddress,
  service: groundService,
  provider: groundProvider,
  slot: groundSlot,
  reason: groundReason,
};

export function note(field: NoteField, given: string, facts: CallFacts & { record: CallRecord }): string | Refusal {
  const { record } = facts;
  const previous = record.notes[field];
  const onRecord =
    field in (record.verified?.customer ?? {}) && Object.values(record.verified?.customer ?? {}).includes(given);
  const grounded = onRecord ? { value: given, turn: 0 } : GROUNDS[field](given, facts);
  if (grounded instanceof Refusal) return grounded;
  if (previous?.value === grounded.value) return grounded.value;
  if (field === 'name' && previous && isAnotherPerson(previous, grounded, record)) {
    // One child's birth date must never slide onto the next child's booking.
    if ((record.notes.birthDate?.turn ?? 0) < grounded.turn) delete record.notes.birthDate;
  }
  record.notes[field] = grounded;
  progress(record, `${field} ${grounded.value}`);
  return grounded.value;
}

function isAnotherPerson(previous: Note, next: Note, { actions, verified }: CallRecord): boolean {
  const used = verified || actions.some(({ state, args }) => state === 'confirmed' && args.name === previous.value);
  return Boolean(used) && !sameName(previous.value, next.value);
}

const MIN_SHARE_SAID = 0.6;

/**
 * A message is read back in the agent's voice and goes to staff in the caller's name, so it must be theirs: mostly
 * their words, only their numbers, and a claim only if they made it.
 */
export function quote(given: string, field: string, { turns, from }: Readonly<CallRecord>): string | Refusal {
  const text = given.trim();
  const said = normalise(text).split(' ');
  const heard = turns.map(normalise).join(' ');
  if (said[0] && ` ${heard} `.includes(` ${said.join(' ')} `)) return text;
  const stems = new Set(heard.split(' ').map((word) => word.slice(0, 4)));
  const weighty = said.filter(
    (word) => word.length > 3 && !/^(?:caller|would|like|wants?|asks?|please|about|their|regarding)$/.test(word),
  );
  const share = weighty.filter((word) => stems.has(word.slice(0, 4))).length / weighty.length;
  const digits = `${turns.map(readDigits).join('')} ${heard} ${from}`;
  const numbersSaid = said.every((word) => !/\d/.test(word) || digits.includes(word.replace(/\D/g, '')));
  if (share >= MIN_SHARE_SAID && numbersSaid && !claimsAction(text)) return text;
  return refuse('ungrounded', `The ${field} must be the caller's own words. Quote them, or ask them.`, field);
}
