import { endsCleanly } from './lookalikes.js';
import type { Piece } from './terms.js';
import { phrases, type Token, wordsOf } from './tokens.js';

/** A number that could be a time, and what stands around it. */
interface Surroundings {
  /** The number's first word. */
  word: string;
  /** The few words on each side. */
  before: string;
  after: string;
  hasMinutes: boolean;
  /** Said as two numbers that end on a five-minute mark: "ten thirty". */
  isClockShaped: boolean;
  isPastTwelve: boolean;
  /** No noun follows it. */
  endsCleanly: boolean;
  /** The pieces on each side, and the words between each and the number. */
  previous?: Piece & { between: string };
  following?: Piece & { between: string; hasPart: boolean };
  /** The utterance has a sure clock time elsewhere. */
  hasRival: boolean;
  startsDashedRange: boolean;
  expectTime: boolean;
}

const LEADS_TO_CLOCK = phrases(
  `(?:at|around|after|before)(?: like| maybe)?, about, by, until, till, til, between, from, (?:later|earlier|sooner) than,
   as (?:early|late) as, past, say, near`,
  'end',
);
const LEADS_TO_OTHER_NUMBER = phrases(
  `party of, table for, age, aged, hes, shes, im, turned, turning, number(?: is)?, numbers, extension, suite, room,
   apartment, unit, press, option, ending in, code(?: is)?, (?:more|less) than, (?:live|lives) at, costs?, pay, paid`,
  'end',
);
const PICKS_ONE = phrases(
  `the, that, this, which, any, no, next, last, first, second, third, other, another, either, earlier, later, earliest,
   a, good, new, need, want, have, just, only`,
  'end',
);
const APPROVES = phrases(
  `works, (?:would|will|doesnt|wont) (?:work|be|do), is (?:fine|good|great|perfect|better|ok|okay|too|available|open),
   sounds, instead`,
  'start',
);
const JOINS_CLOCKS = /^(or|to|and|till|until|through|not|or maybe)$/;
const REPLACES = phrases('no, wait, sorry, actually, i mean, i meant, make that, make it, rather, do, maybe', 'end');

type Clue = readonly [name: string, isTime: boolean, holds: (number: Surroundings) => boolean | undefined];

/** The first clue that holds decides. Without any, a number is not a time. */
const CLUES: Clue[] = [
  ['my number is 555', false, (n) => LEADS_TO_OTHER_NUMBER.test(n.before)],
  ['sam at 5 star dot com', false, (n) => /\bdot\b/.test(n.after) && !n.after.startsWith('on the')],
  ['that one', false, (n) => n.word === 'one' && !n.hasMinutes && PICKS_ONE.test(n.before)],
  [
    'the friday one',
    false,
    (n) =>
      n.word === 'one' && !n.hasMinutes && /(?:^| )(the|that)( \w+){1,3}$/.test(n.before) && n.previous?.between === '',
  ],
  ['for two at evening six', false, (n) => n.hasRival && !n.hasMinutes && n.before.endsWith('for')],
  ['six in the evening', true, (n) => n.following?.part && /^(in the|at|in)$/.test(n.following.between)],
  [
    'six tonight',
    true,
    (n) => n.following?.part && n.following.between === '' && (n.hasMinutes || !n.before.endsWith('for')),
  ],
  ['evening six', true, (n) => n.previous?.part && n.previous.between === '' && n.endsCleanly],
  ['at one point', false, (n) => !n.endsCleanly && !n.hasMinutes && (n.word === 'one' || n.hasRival)],
  ['since 2020', false, (n) => /^(19|20)\d\d$/.test(n.word) && !n.before.endsWith('at')],
  ['about fifteen', false, (n) => n.isPastTwelve && !n.hasMinutes && !/(at|around)$/.test(n.before)],
  ['at three', true, (n) => LEADS_TO_CLOCK.test(n.before)],
  [
    'two or three pm',
    true,
    ({ following, startsDashedRange, previous, expectTime }) =>
      following?.clock &&
      (JOINS_CLOCKS.test(following.between) || startsDashedRange) &&
      (!following.clock.bare || following.hasPart || previous?.day !== undefined || expectTime),
  ],
  [
    'two, no, three',
    true,
    ({ previous, endsCleanly }) =>
      previous?.clock &&
      endsCleanly &&
      (previous.between === '' || JOINS_CLOCKS.test(previous.between) || REPLACES.test(previous.between)),
  ],
  ['ten thirty', true, (n) => n.isClockShaped],
  ['the answer to "what time?"', true, (n) => n.expectTime && (n.endsCleanly || n.hasMinutes)],
  ['I need two', false, (n) => !n.hasMinutes && PICKS_ONE.test(n.before) && !/(have|the|a)$/.test(n.before)],
  [
    'friday three',
    true,
    (n) =>
      n.previous?.day && n.endsCleanly && (n.previous.between === '' || (n.hasMinutes && n.previous.between === 'for')),
  ],
  [
    'three on friday',
    true,
    (n) =>
      n.following?.day &&
      /^(on|)$/.test(n.following.between) &&
      (n.hasMinutes || !/(for|have)$/.test(n.before)) &&
      (n.word !== 'one' || n.before === ''),
  ],
  ['three works', true, (n) => APPROVES.test(n.after) || /make (that|it)$/.test(n.before)],
];

/** Drops the bare numbers that nothing around them marks as a time. */
export function withoutStrayNumbers(tokens: readonly Token[], pieces: readonly Piece[], expectTime: boolean): Piece[] {
  const kept: Piece[] = [];
  const hasRival = pieces.some(({ clock }) => clock && !clock.bare);
  for (const [index, piece] of pieces.entries()) {
    const { at, next, clock } = piece;
    if (!clock?.bare) {
      kept.push(piece);
      continue;
    }
    const [previous, following] = [kept.at(-1), pieces[index + 1]];
    const number: Surroundings = {
      word: tokens[at]?.word ?? '',
      before: wordsOf(tokens, at - 4, at),
      after: wordsOf(tokens, next, next + 3),
      hasMinutes: next - at > 1 || (tokens[at]?.digits?.length ?? 0) > 2,
      isClockShaped: next - at > 1 && clock.minute % 5 === 0,
      isPastTwelve: clock.half === '24h',
      endsCleanly: endsCleanly(tokens, next) || following?.at === next,
      previous: previous && { ...previous, between: wordsOf(tokens, previous.next, at) },
      following: following && {
        ...following,
        between: wordsOf(tokens, next, following.at),
        hasPart: Boolean(pieces[index + 2]?.part),
      },
      hasRival,
      startsDashedRange: following?.at === next && tokens[next]?.gap.trim() === '-',
      expectTime,
    };
    if (CLUES.find(([, , holds]) => holds(number))?.[1]) kept.push(piece);
  }
  return kept;
}
