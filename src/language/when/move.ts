import { momentOf } from './calendar.js';
import { readPhrases } from './phrases.js';
import type { Phrase } from './terms.js';
import { phrases, type Token, tokenize, wordsOf } from './tokens.js';

/** Where the words are does not depend on the date, so any moment serves. */
const ANY_MOMENT = momentOf({ now: '2001-01-01T00:00', zone: 'utc', near: '2001-01-01' });

const MOVES = phrases(
  `move, moved, moving, reschedule, rescheduled, rescheduling, change, changed, changing, switch, switched, push,
   pushed, shift, bump, swap, rebook, postpone, bring`,
);
const BOOKING = 'appointment|appointments|booking|reservation|visit|cleaning|session|slot|checkup|haircut';
const HOLDS_BOOKING = phrases(
  `(?:my|our|his|her|i have an?|ive got an?|i got an?|we have an?|has an?)(?: \\w+)? (?:${BOOKING})(?: is| thats| was)?,
   (?:im|i am|were|hes|shes) (?:booked|scheduled|down|supposed to come)(?: in)?, currently`,
);
const OWNS = phrases('my, our, his, her, i have an?, ive got an?, cancel, cancel the', 'end');
const ASKS = phrases(
  'to, for, instead, how about, what about, can, could, like, want, need, prefer, rather, do you, is there, make it',
);
const LEADS_TO_OLD = phrases('instead of, rather than', 'end');
const GLUE =
  /^(to|for|till|until|the|a|on|at|in|be|sometime|some|time|like|maybe|around|about|after|before|between|either)$/;

/** Token ranges `[at, next)` of the old and the new time. */
export interface Move {
  from?: [number, number];
  to?: [number, number];
}

/** In a move, "from ten to four" is two times, so the "to" is hidden from the grammar and both are led by "at". */
function phrasesOfMove(tokens: readonly Token[], verb: number): Phrase[] {
  const led = tokens.map((token, index) => {
    const isPivot =
      token.word === 'to' && tokens[index + 1]?.digits && !/^(quarter|minutes)$/.test(tokens[index - 1]?.word ?? '');
    const pivotsEarlier = tokens.slice(verb + 1, index).some(({ word }) => word === 'to');
    return verb >= 0 && index > verb && isPivot && !pivotsEarlier ? { ...token, word: 'at' } : token;
  });
  return readPhrases(led, ANY_MOMENT);
}

export function findMove(tokens: readonly Token[]): Move {
  const verb = tokens.findIndex(({ word }) => MOVES.test(word));
  const all = phrasesOfMove(tokens, verb);
  const lead = (index: number): string => wordsOf(tokens, all[index - 1]?.next ?? 0, all[index]?.at ?? 0);
  const range = (first: number, end: number): [number, number] | undefined =>
    first < end ? [all[first]?.at ?? 0, all[end - 1]?.next ?? 0] : undefined;
  /** The new time runs on to the end, and back over the words that shape it, such as "after" or "not". */
  const rest = (first: number): [number, number] | undefined => {
    const floor = Math.max(all[first - 1]?.next ?? 0, verb + 1 <= (all[first]?.at ?? 0) ? verb + 1 : 0);
    return first < all.length ? [floor, tokens.length] : undefined;
  };
  const instead = all.findIndex((_, index) => LEADS_TO_OLD.test(lead(index).replace(/ (on|at|the)$/, '')));
  if (instead >= 0) {
    const after = all.findIndex(
      (phrase, index) => index > instead && (phrase.link !== 'adjacent' || Boolean(phrase.day && all[instead]?.day)),
    );
    const end = after < 0 ? all.length : after;
    return { from: range(instead, end), to: instead > 0 ? [0, all[instead - 1]?.next ?? 0] : rest(end) };
  }
  const pivot = all.findIndex(({ at }, index) => {
    let start = at;
    while (start > (all[index - 1]?.next ?? 0) && GLUE.test(tokens[start - 1]?.word ?? '')) start--;
    const glue = wordsOf(tokens, start, at);
    const isFor =
      /^for/.test(glue) &&
      (index > 0
        ? all[index]?.link !== 'adjacent' || Boolean(all[index]?.day && all[index - 1]?.day)
        : !HOLDS_BOOKING.test(lead(0)));
    return verb >= 0 && at > verb && (/(?:^| )(to|till|until)(?: |$)/.test(glue) || isFor);
  });
  const opening = lead(0);
  const startsOld =
    HOLDS_BOOKING.test(wordsOf(tokens, (all[0]?.at ?? 0) - 7, all[0]?.at ?? 0)) ||
    OWNS.test(opening) ||
    (verb >= 0 && /from( the)?$/.test(opening));
  const asked = startsOld
    ? all.findIndex(
        (phrase, index) =>
          index > 0 && phrase.link !== 'adjacent' && phrase.link !== 'through' && ASKS.test(lead(index)),
      )
    : -1;
  const first = [pivot, asked].filter((index) => index >= 0).sort((a, b) => a - b)[0];
  if (first !== undefined) return { from: range(0, first), to: rest(first) };
  if (startsOld || (verb >= 0 && all[0]?.at === verb + 1)) return { from: range(0, all.length) };
  return verb >= 0 ? { to: rest(0) } : {};
}

/** The words for the old time and for the new one. Each reads on its own with `resolveWhen`. */
export function splitMove(text: string): { from?: string; to?: string } {
  const tokens = tokenize(text);
  const parts: { from?: string; to?: string } = {};
  for (const [side, range] of Object.entries(findMove(tokens)) as ['from' | 'to', Move['to']][]) {
    if (!range) continue;
    let [at, next] = range;
    const lead = tokens.slice(at, next).findIndex(({ word }) => word === 'to');
    if (
      side === 'to' &&
      lead >= 0 &&
      !readPhrases(tokens.slice(at, at + lead), { ...ANY_MOMENT, expectTime: true }).length
    )
      at += lead + 1;
    parts[side] = text.slice(tokens[at]?.start, tokens[next - 1]?.end);
  }
  return parts;
}
