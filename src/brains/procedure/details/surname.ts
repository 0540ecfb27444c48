/** The ways in which a last name arrives apart from the first. */
import * as cue from '../../../language/cues.js';
import { readEmail } from '../../../language/email.js';
import { readName, withLastName } from '../../../language/names.js';
import type { Heard, Work } from '../plan.js';

const SURNAME = / ((?:(?:van|von|der|de|del|la|da|di) ){0,2}\S+)$/i;
const LETTER = "(?:an?|no|one|two|double) [a-z](?:'?s)?\\b";
const LETTER_HINTS = new RegExp(`\\bwith(?:out)? ${LETTER}(?:,? and ${LETTER}){0,3}`, 'i');
const BEFORE_EMAIL = /[,;]|\. |\b(?:and )?(?:my |the )?e-?mail\b/i;
const NO_NAME =
  /^(?:\p{L}['’]s|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|hundred|dot|gmail|outlook|yahoo)$/iu;

/** Whether a reading has picked up a letter hint, a number or a piece of an email address. */
export const holdsJunk = (name: string): boolean => name.split(' ').some((part) => NO_NAME.test(part));

/** The last name of the latest person booked, or else the one that the caller introduced themselves with. */
function earlierSurname({ turn: { record } }: Work): string | undefined {
  const names = [
    ...record.turns.slice(0, -1).map((turn) => readName(turn, { asked: false })),
    ...record.actions.filter(({ state }) => state === 'confirmed').map(({ args }) => args.name),
  ];
  return names.map((name) => (typeof name === 'string' ? SURNAME.exec(name)?.[1] : undefined)).findLast(Boolean);
}

/** "Leo, same last name", and "Kathryn with a K and a Y, Smyth". */
export function nameInTwoParts(work: Work, text: string, asked: boolean): string | undefined {
  const same = cue.SAME_SURNAME.exec(text);
  const hints = LETTER_HINTS.exec(text);
  const end = same?.index ?? (hints ? hints.index + hints[0].length : 0);
  const first = end > 0 ? readName(text.slice(0, end), { asked }) : undefined;
  if (!first || first.includes(' ')) return undefined;
  if (!same) return asked ? withLastName(first, text.slice(end).replace(/^\W+/, '')) : undefined;
  const surname = earlierSurname(work);
  return surname ? `${first} ${surname}` : first;
}

/** The whole name, from the answer to "And what's the last name?". */
export function completedName(work: Work, { text, words }: Heard, first: string): string | undefined {
  if (cue.SAME_SURNAME.test(text) || cue.THE_SAME.test(words)) {
    const surname = earlierSurname(work);
    return surname && `${first} ${surname}`;
  }
  const said = readEmail(text) ? (text.split(BEFORE_EMAIL)[0] ?? '') : text;
  const whole = readEmail(said) ? undefined : withLastName(first, said);
  return whole && !holdsJunk(whole) ? whole : undefined;
}
