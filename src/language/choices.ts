/** How a caller picks from a list, or asks for another list. */
import { either, everyPhrase, normalise, phrases } from './words.js';

const PLACES: [number, RegExp][] = [
  [
    -1,
    phrases(
      '(?:last|latter|later|latest|final) (?:one|option|time|slot|choice)|^(?:the )?(?:last|latter|later)(?: please)?$',
    ),
  ],
  [
    0,
    phrases(
      '(?:first|1st|earlier|earliest|soonest|sooner|former) (?:one|option|time|slot|choice)|(?:the|^) ?(?:first|former|earliest|soonest|earlier)(?= please| is| works| sounds| would|$)|(?:option|number) (?:one|1)(?: please)?$',
    ),
  ],
  [
    1,
    phrases(
      '(?:second|2nd|middle) (?:one|option|time|slot|choice)|(?:the |^)(?:second|middle)(?= please| is| works| sounds| would|$)|(?:option|number) (?:two|2)(?: please)?$',
    ),
  ],
  [
    2,
    phrases(
      '(?:third|3rd) (?:one|option|time|slot|choice)|(?:the |^)third(?= please| is| works| sounds| would|$)|(?:option|number) (?:three|3)(?: please)?$',
    ),
  ],
];

const placeIn = (words: string): number | undefined => PLACES.find(([, pattern]) => pattern.test(words))?.[0];

/** After "one", a recogniser often writes "no" as "know". */
const RETRACTS = either(
  'no|nope|nah|w?h?oops|(?<=one )know|wait|sorry|actually|rather|i meant?|i said|make (?:that|it)|scratch that|not that one',
);
const TAKES = either(
  '(?:can|could) (?:i|we) (?:have|get|take|do)|(?:i will|let us|let me) (?:take|have|do|go with)',
  'i (?:want|wanted|would like|would prefer)|give me',
);
const PLACE = either('(?:the|option|number) \\w+(?: (?:one|option|time|slot|choice))?', '\\w+ one');
const PREFERRED = either('instead|(?:is|would be|works|suits(?: me)?|sounds) better');
const COURTESY = '(?: please| then| thanks| thank you| sorry){0,3}';
const CORRECTED = phrases(
  `(?:${RETRACTS} |^(?=.* ${PREFERRED}))(?:${TAKES} )?(${PLACE})(?: ${PREFERRED})?${COURTESY}$`,
);

const correctedPlace = (text: string): number | undefined => placeIn(CORRECTED.exec(normalise(text))?.[1] ?? '');

/** Whether a turn ends by picking from a list in place of an earlier pick: "no, the third one". */
export const correctsChoice = (text: string): boolean => correctedPlace(text) !== undefined;

export function readCorrectedChoice<Item>(text: string, items: Item[]): Item | undefined {
  const place = correctedPlace(text);
  return place === undefined ? undefined : items.at(place);
}

/** The item of a list that the caller picks by its place: "the second one". */
export function readChoice<Item>(text: string, items: Item[]): Item | undefined {
  const words = normalise(text);
  const place = correctedPlace(text) ?? (/\bnot the\b/.test(words) ? undefined : placeIn(words));
  return place === undefined ? undefined : items.at(place);
}

const INDIFFERENT = phrases(
  'any (?:of (?:them|those|these)|one|is|will|works)|(?<!not )either|whichever|whatever|(?:does|do) not (?:matter|mind|care)|no preference',
  'you (?:pick|choose|decide|tell me)|i am (?:\\w+ )?(?:flexible|easy|retired)|up to you',
  '(?:they|those) (?:all|both) work|all (?:of them|three|work)|^any$',
);

export function isIndifferent(text: string): boolean {
  const words = normalise(text);
  return INDIFFERENT.test(words) && !/\b(?:not (?:do|make|work)|neither|none)\b/.test(words);
}

const SHIFTS = [
  [
    'later',
    phrases(
      '(?<!call |call back |try )(?<!the )later(?! one)|(?<!not |nothing )too (?:early|soon)|(?:\\w+thing|times?|have|got|^no) after that|what ~2 latest|further out',
    ),
  ],
  [
    'earlier',
    phrases(
      '(?<!the )(?:earlier|sooner)(?! one)|(?<!not |nothing )too late|(?:\\w+thing|times?|have|got|^no) before that',
    ),
  ],
  ['another_day', phrases('(?:another|different|other) (?:day|date|week)s?|not that day')],
  [
    'other',
    phrases(
      '(?:anything|something|what) else|(?:another|different|other) (?:time|slot|option|opening|one)s?|none of|neither',
      'not (?:work|do (?:that|those|any|either)|make (?:that|those|it|any|either)|suit)|no good|(?:am|are) (?:busy|working|away) then|what else',
    ),
  ],
] as const;

/** Which way from the offered times the caller wants to go, when they name no time. */
export function readShift(text: string): (typeof SHIFTS)[number][0] | undefined {
  const words = normalise(text);
  return SHIFTS.find(([, pattern]) => pattern.test(words))?.[0];
}

const KEYS = ['1', '2', '3', '4', '5', '6'];

/** The item of a list that a lone digit stands for, where it can't be a time. */
export function readKeyedChoice<Item>(text: string, items: Item[]): Item | undefined {
  return items[KEYS.indexOf(normalise(text))];
}

const POINTS = phrases('^(?:\\w+ ){0,3}(?:that|this) (?:one|time)(?: please| works| is \\w+)?$');

/** "That one", which says nothing of which. */
export const pointsVaguely = (text: string): boolean => POINTS.test(normalise(text));

const MOVING = either('mov(?:e|ed|ing)|change|switch|swap|re ?schedule|replace|instead|cancel|scrap|drop|get rid');
const ADDING = either(
  'add|another|both|two|keep|extra|additional|as well|separate|a (?:second|new) (?:one|appointment)',
);
const REFUSED_WAY = everyPhrase(`(?:not|no need (?:to|for)) ~3 (?:${MOVING}|${ADDING})(?: (?:both|another))?`);
const MOVES = phrases(MOVING, '(?:just|only) ~2 one|new time');
const ADDS = phrases(ADDING);

/** The answer to "Move it, or add another?". To refuse one is to choose the other, and a bare yes is neither. */
export function readMoveOrAdd(text: string): 'move' | 'add' | undefined {
  const words = normalise(text);
  const wanted = words.replace(REFUSED_WAY, '');
  const [moves, adds] = [MOVES.test(wanted), ADDS.test(wanted)];
  if (moves !== adds) return moves ? 'move' : 'add';
  if (moves) return undefined;
  if (wanted === words) return readChoice<'move' | 'add'>(text, ['move', 'add']);
  if (MOVES.test(words) === ADDS.test(words)) return undefined;
  return MOVES.test(words) ? 'add' : 'move';
}
