/** Who an appointment is for. */
import { readOnce } from './recent.js';
import { either, normalise, phrases } from './words.js';

/** The caller, as against a relative, who goes by the caller's word for them. */
export const SELF = 'self';
export const SOMEONE = 'someone';

const SEVERAL = either('kids|children|sons|daughters|boys|girls|twins|parents|grand(?:kids|children)');
const RELATIVE = either(
  'son|daughter|kid|child|boy|girl|baby|wife|husband|partner|spouse|mom|mum|mother|dad|father|toddler|teenager',
  'brother|sister|grand\\w+|friend|niece|nephew|neighbou?r|tenant|boyfriend|girlfriend|aunt|uncle|year old',
  SEVERAL,
);
const MY_RELATIVE = `(?:my|our)(?: (?!appointment|and|for|name|is|email)\\w+){0,3}? (${RELATIVE})`;
const NEEDS = either(
  'needs?|wants?(?! me)|would like|(?:is|are) (?:over)?due|chipped|broke',
  'has an? (?:\\w+ )?(?:appointment|\\w*ache|tooth|cavity)',
);
const NAMED = [
  phrases('for (husband|wife|son|daughter|mother|father)'),
  phrases(`(?:for|book|bring|bringing|get|schedule|behalf of) (?:both )?(?:of )?${MY_RELATIVE}`),
  phrases(`${MY_RELATIVE}(?: \\w+){0,2}? ${NEEDS}`),
  phrases(`(?:move|cancel|reschedule|change|check|confirm|is|about) ${MY_RELATIVE}s`),
  phrases(`^(?:no |and |also |it is )*${MY_RELATIVE}`),
];
const NOT_THE_VISIT = phrases(`${MY_RELATIVE} (?:said|says|told|recommended|is driving|will drive|can|has (?!an?))`);
const UNNAMED = phrases('for (?:someone else|another person|a friend|him|her)|it is not for me|^someone else$');
const FOR_SELF = phrases('(?:one|appointment|it is|this is|book|^no) for me|for myself|my own (?:appointment|one)');
const ANOTHER = phrases('(?:my|our) (?:other|second|younger|older|youngest|oldest)');

/** `SELF`, `SOMEONE` or a relative, when the turn says who it is for. */
export const readPerson = readOnce((text): string | undefined => {
  const words = normalise(text);
  const relative = NAMED.map((pattern) => pattern.exec(words)?.[1]).find(Boolean);
  if (relative && !NOT_THE_VISIT.test(words)) return ANOTHER.test(words) ? `other ${relative}` : relative;
  if (UNNAMED.test(words)) return SOMEONE;
  return FOR_SELF.test(words) ? SELF : undefined;
});

const RELATIVE_ALONE = phrases(
  `^(?:(?:hi|hello|yes|yeah|so|well|please|it is) ){0,3}(?:my|our) (?:\\w+ )?${RELATIVE}$`,
);

/** "My husband", with nothing yet said about him. */
export const onlyNamesRelative = (text: string): boolean => RELATIVE_ALONE.test(normalise(text));

const AND = '(?: \\w+){0,2}? and (?:also )?(?:one |another )?(?:for )?';
const SELF_FIRST = phrases(`(?:me|myself)${AND}${MY_RELATIVE}`, 'both of us|the two of us');
const SELF_LAST = phrases(`${MY_RELATIVE} and (?:one )?(?:for )?(?:me|myself|i (?:both|each|need|are))`);
const TWO_RELATIVES = phrases(`${MY_RELATIVE}${AND}(?:my |our )?${RELATIVE}(?!s)`);
const GROUP = phrases(`(?:my|our|the) (?:(two|2|three|3|four|4) )?(?:\\w+ )?${SEVERAL}(?! (?:appointment|school))`);
const ONE_OF = phrases('one of (?:my|our|the)');
const TWO_VISITS = phrases('(?:two|2) (?:appointments|people|bookings)');
const SIZES: Record<string, number> = { three: 3, 3: 3, four: 4, 4: 4 };

/** The people of a booking for more than one, in the order they were named. Otherwise none. */
export function readParty(text: string): string[] {
  const words = normalise(text);
  const group = readPerson(text) && !ONE_OF.test(words) ? GROUP.exec(words) : null;
  const others = (count: number): string[] => Array.from({ length: count }, () => SOMEONE);
  const size = SIZES[GROUP.exec(words)?.[1] ?? ''] ?? 2;
  if (SELF_FIRST.test(words)) return [SELF, ...others(GROUP.test(words) ? size : 1)];
  if (SELF_LAST.test(words)) return [SOMEONE, SELF];
  if (group || (TWO_RELATIVES.test(words) && readPerson(text))) return others(size);
  return TWO_VISITS.test(words) ? [SELF, SOMEONE] : [];
}

export function isForSomeoneElse(text: string): boolean {
  return (readPerson(text) ?? SELF) !== SELF;
}
