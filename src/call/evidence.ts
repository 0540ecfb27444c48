/** Finds the turn that a value came from, and whether the caller has since taken it back. */
import { readAddress } from '../language/address.js';
import { amendBirthDate, findBirthDate } from '../language/birth-date.js';
import { readPhone } from '../language/digits.js';
import { amendEmail, readEmail } from '../language/email.js';
import { amendName } from '../language/names.js';
import { isForSomeoneElse } from '../language/party.js';
import { normalise, phrases } from '../language/words.js';
import type { Note, NoteField } from './record.js';
import type { CallFacts } from './tool.js';
import { birthContext } from './wish.js';

const CORRECTS = phrases('no|not|sorry|actually|wait|mean|meant|wrong|correction|instead|rather');

/** The last turn, counted from 1, that gives a value alone or with up to `joined - 1` turns just before it. */
export function lastTurn(
  turns: string[],
  gives: (text: string, first: number, last: number) => boolean,
  joined = 1,
): number | undefined {
  for (let size = 1; size <= joined; size++) {
    const index = turns.findLastIndex((_, end) => {
      const first = end + 1 - size;
      return first >= 0 && gives(turns.slice(first, end + 1).join(' '), first, end);
    });
    if (index >= 0) return index + 1;
  }
  return undefined;
}

/** The first turn by which everything in a value had been said. */
export function turnThatCompletes(turns: string[], wasSaid: (turns: string[]) => boolean): number | undefined {
  if (!wasSaid(turns)) return undefined;
  return (
    lastTurn(turns, (text) => wasSaid([text])) ?? turns.findIndex((_, end) => wasSaid(turns.slice(0, end + 1))) + 1
  );
}

/**
 * What the caller has since corrected a value to. A whole new value counts from any later turn. A part of one
 * ("no, 1985") counts only from the very next turn, since later it could be about something else.
 */
export function correctionOf(
  field: NoteField,
  { value, turn }: Note,
  { business, record, nowMs }: CallFacts,
): string | undefined {
  const born = birthContext(business, nowMs);
  const name = record.notes.name?.value;
  const otherYear = (date: string | undefined): string | undefined =>
    date?.slice(0, 4) === value.slice(0, 4) ? undefined : date;
  const readers: Partial<Record<NoteField, (text: string, next: boolean) => string | undefined | false>> = {
    name: (text, next) => next && !readEmail(text) && amendName(value, text),
    birthDate: (text, next) =>
      findBirthDate(text, born)?.date ?? (next && otherYear(amendBirthDate(value, text, born))),
    email: (text, next) => readEmail(text) ?? (next && !(name && amendName(name, text)) && amendEmail(value, text)),
    phone: (text) => readPhone(text, business.country),
    address: (text) => readAddress(text, { asked: false }),
  };
  if (turn === 0) return undefined;
  const later = record.turns.slice(turn);
  const read = later.map(
    (text, index) => CORRECTS.test(normalise(text)) && !isForSomeoneElse(text) && readers[field]?.(text, index === 0),
  );
  const latest = read.findLast(Boolean);
  return latest && latest !== value ? latest : undefined;
}
