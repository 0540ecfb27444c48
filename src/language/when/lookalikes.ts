import { cardinal, monthOf, weekdayOf } from './terminals.js';
import type { Piece } from './terms.js';
import { phrases, type Token, wordSet, wordsOf } from './tokens.js';

const GREETS = phrases('good, great, nice, lovely, wonderful, have a good, one, per, all', 'end');
const WISHES_WELL = phrases(
  'happy, merry, (?:have|had) a (?:very )?(?:good|great|nice|lovely|wonderful), enjoy (?:the|your), was your',
  'end',
);
const PLEASANTRY = phrases(
  'how are you, how are you doing, help you, do for you, help you with, calling, hows it going',
  'end',
);
const LEADS_TO_MONTH = phrases(
  'in, of, for, until, till, by, before, after, during, through, since, about, sometime, maybe, or, not, from, into, do',
  'end',
);
const NAMES_SOMEONE = phrases(
  'this is, name is, names, im, i am, its, with, dr, doctor, miss, mrs, ms, mr, daughter, wife, see',
  'end',
);
const ALSO_NAMES = wordSet('april may june august jan march mar');
/** Words that can follow a date. Any other is taken for the noun of "the first visit" or the surname of "June Smith". */
const FOLLOWS_DATE = wordSet(`
  at in on of or and to through thru until till if is works work would will wont please then instead around about
  after before between from for by but so i im ill id ive we it its that thats this next no not sorry actually wait
  sounds looks seems should could can cant doesnt does do isnt maybe morning afternoon evening night noon sometime
  anytime any ok okay thanks thank yes yeah though too as either first early late with because right rather make
  preferably ideally said what how when whenever under like available open free fine good might may was my you the
  tomorrow today tonight`);
const LEADS_TO_DAY = phrases('on, on the, for the, until the, till the, by the, after the, before the', 'end');
const CHOOSES = phrases('take, go with, prefer, choose, pick, like, want, just', 'end');
const RANKED = wordSet('one ones option choice time slot opinion visit available thing floor of');

/** Whether the words before `tokens[next]` are complete, with no noun to follow. */
export function endsCleanly(tokens: readonly Token[], next: number): boolean {
  const token = tokens[next];
  if (token?.pause !== 'none' || token.digits !== undefined) return true;
  return FOLLOWS_DATE.has(token.word) || weekdayOf(token) !== undefined;
}

function isDayOfMonth(tokens: readonly Token[], { at, next }: Piece): boolean {
  const ordinal = tokens[next - 1];
  const following = tokens[next]?.pause === 'none' ? (tokens[next]?.word ?? '') : '';
  if (RANKED.has(following) || /^(grade|birthday|street|avenue)$/.test(following)) return false;
  if (weekdayOf(tokens[at - 1]) || LEADS_TO_DAY.test(wordsOf(tokens, at - 1, next - 1))) {
    return Number(ordinal?.digits) > 3 || !ordinal?.spelled || endsCleanly(tokens, next);
  }
  if (/^(a|my|our|your|his|her|one|at)$/.test(tokens[at - 1]?.word ?? '') && next - at === 1) return false;
  if (ordinal?.spelled && Number(ordinal.digits) <= 3) {
    return next - at > 1 && endsCleanly(tokens, next) && !CHOOSES.test(wordsOf(tokens, at - 2, at));
  }
  return next - at > 1 || endsCleanly(tokens, next);
}

function isMonth(tokens: readonly Token[], { at, next }: Piece): boolean {
  const word = tokens[at]?.word ?? '';
  const before = wordsOf(tokens, at - 2, at);
  if (!ALSO_NAMES.has(word)) return true;
  if (NAMES_SOMEONE.test(before)) return false;
  if (/^(in|during|until|of)$/.test(tokens[at - 1]?.word ?? '')) return true;
  if (word === 'may' && /^(i|we)$/.test(tokens[next]?.word ?? '')) return false;
  // "It's for April" names a patient as often as a month.
  const isLed = LEADS_TO_MONTH.test(before) && (word === 'march' || !before.endsWith('for'));
  return (isLed || tokens.length === 1) && endsCleanly(tokens, next);
}

/** False for words that only look like a day or a part of one: "good morning", "the first one", "may I", "I sat". */
export function meansTime(tokens: readonly Token[], piece: Piece): boolean {
  const { at, next, day, part } = piece;
  const word = tokens[at]?.word ?? '';
  const before = wordsOf(tokens, at - 4, at);
  if (part && !day && next - at === 1) {
    if (cardinal(tokens[at - 1]) >= 0 && word === 'nights') return false;
    const opensCall = at === 0 && word === 'morning' && /^(i|im|id|this|its|my|can)$/.test(tokens[next]?.word ?? '');
    return !opensCall && !(GREETS.test(before) && tokens[at]?.pause === 'none' && !before.endsWith('one'));
  }
  if (day?.date && PLEASANTRY.test(before) && /^(today|this)$/.test(word)) return false;
  if (day?.span && !day.span.from && GREETS.test(before)) return false;
  if (day && WISHES_WELL.test(before) && !/^(today|tomorrow|this|next)$/.test(word)) return false;
  if (day && weekdayOf(tokens[at]) && /^week (after|of)$/.test(wordsOf(tokens, at + 1, next + 1))) return false;
  if (day?.weekday && /^(sat|sun|wed|mon)$/.test(word)) {
    return !/^(i|he|she|we|they|the|just|and|been|have)$/.test(tokens[at - 1]?.word ?? '') && endsCleanly(tokens, next);
  }
  // "The day after" with its own object is left for that object: "the day after Christmas".
  if (/(?:day|week) (?:after|before)$/.test(wordsOf(tokens, at, next)) && cardinal(tokens[next]) >= 0) return false;
  // "Friday 21" is a day, where "friday 11" and "friday 14 30" are times.
  if (day?.calendar && day.weekday)
    return tokens[next]?.digits === undefined && (day.calendar.day > 12 || next - at > 2);
  if (word === 'not') return endsCleanly(tokens, next);
  if (wordsOf(tokens, at, next) === 'in a minute') return false;
  if (piece.soonest && tokens[next - 1]?.word === 'as') return tokens[next]?.digits === undefined;
  if (day?.calendar && day.calendar.month === undefined) return isDayOfMonth(tokens, piece);
  if (day?.calendar && tokens[next - 1]?.word === 'may')
    return !/^(be|work|i|not|have)$/.test(tokens[next]?.word ?? '') || tokens[next - 2]?.word === 'of';
  if (day?.span && next - at === 1 && monthOf(tokens[at])) return isMonth(tokens, piece);
  return true;
}
