import { withoutStrayNumbers } from './bare-numbers.js';
import { type Moment, monday, onOrAfter } from './calendar.js';
import { shifted } from './day-rules.js';
import { combined, readDays } from './days.js';
import { compile } from './pattern.js';
import { scan } from './scan.js';
import { TERMINALS } from './terminals.js';
import type { Piece } from './terms.js';
import { phrases, type Token, wordsOf } from './tokens.js';

const COUNTED_FROM = compile('the? COUNT? UNIT from|after|before|on this?', TERMINALS);
const WEEKDAY_BESIDE = compile('the WEEKDAY after|before', TERMINALS);
const WEEK_OF = phrases('week of, week of the, week starting, week beginning, week commencing', 'end');

/** Joins the pieces of one day that stand side by side: "tuesday", "the 12th". */
function fused(tokens: readonly Token[], pieces: readonly Piece[], { today }: Moment): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    const isBeside =
      last && /^(of|on|in|the|on the|thats|thats a|is|which is|)$/.test(wordsOf(tokens, last.next, piece.at));
    const followsBirthDate = (last?.day?.calendar?.year ?? today.year) < today.year - 1;
    const day = isBeside && !followsBirthDate && last.day && piece.day && !last.clock && combined(last.day, piece.day);
    if (last && day) result[result.length - 1] = { ...last, ...piece, at: last.at, day };
    else result.push(piece);
  }
  return result;
}

/** Makes one piece of a clock time and the part of the day that only says which half it is in: "six in the evening". */
function withHours(tokens: readonly Token[], pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    const [clock, named] = last?.clock ? [last.clock, piece] : [piece.clock, last];
    const between = last && tokens[last.next]?.pause === 'none' ? wordsOf(tokens, last.next, piece.at) : undefined;
    const isBeside = between === '' || (named === piece && /^(in the|in|at)$/.test(between ?? ''));
    const isPlain = named?.part && !named.day && named.next - named.at === 1 && !tokens[named.at]?.word.endsWith('s');
    if (last && clock && !clock.hours && isBeside && isPlain) {
      result[result.length - 1] = {
        at: last.at,
        next: piece.next,
        day: last.day,
        clock: { ...clock, hours: named.part?.hours },
      };
    } else result.push(piece);
  }
  return result;
}

/** Days named from another: "a week from tuesday", "the day after Christmas", "the week of the 11th". */
function derived(tokens: readonly Token[], piece: Piece, moment: Moment): Piece {
  const choices = piece.day ? readDays(piece.day, moment).choices : [];
  const base = choices[0]?.date;
  if (!base) return piece;
  const week = WEEK_OF.exec(wordsOf(tokens, piece.at - 3, piece.at))?.[0];
  if (week) {
    const from = monday(base.plus({ days: 1 }));
    return { ...piece, at: piece.at - week.trim().split(' ').length, day: { span: { from, to: onOrAfter(from, 7) } } };
  }
  const [beside] = WEEKDAY_BESIDE(tokens, piece.at - 3);
  if (beside?.slots.weekday) {
    const start = base.plus({ days: tokens[piece.at - 1]?.word === 'after' ? 1 : -7 });
    return { ...piece, at: piece.at - 3, day: { date: onOrAfter(start, beside.slots.weekday) } };
  }
  for (let at = Math.max(piece.at - 5, 0); at < piece.at; at++) {
    const match = COUNTED_FROM(tokens, at).find(({ next }) => next === piece.at);
    const link = tokens[piece.at - 1]?.word;
    if (!match || (match.slots.count === undefined && (tokens[at]?.word !== 'the' || link === 'on'))) continue;
    if (link === 'on' && (match.slots.unitDays !== 7 || tokens[at - 1]?.word === 'in')) continue;
    const date = shifted(base, match.slots, link === 'before' ? -1 : 1);
    const isWholeWeek = match.slots.count === undefined && match.slots.unitDays === 7;
    return { ...piece, at, day: isWholeWeek ? { span: { from: monday(date), to: onOrAfter(date, 7) } } : { date } };
  }
  return piece;
}

/** "The day after" and "the week before" give way to a day that follows them directly. */
function withoutDanglers(tokens: readonly Token[], pieces: readonly Piece[]): Piece[] {
  return pieces.filter((piece, index) => {
    const following = pieces[index + 1];
    const hasObject = following?.at === piece.next && following.day && tokens[piece.next]?.pause === 'none';
    return !(hasObject && /(?:day|week) (?:after|before)$/.test(wordsOf(tokens, piece.at, piece.next)));
  });
}

/** The days and times of an utterance, in order, each put together from its neighbouring words. */
export function readPieces(tokens: readonly Token[], moment: Moment): Piece[] {
  const found = withoutDanglers(tokens, withoutStrayNumbers(tokens, scan(tokens, moment), moment.expectTime));
  const result: Piece[] = [];
  for (const joined of withHours(tokens, fused(tokens, found, moment))) {
    const piece = derived(tokens, joined, moment);
    // A derived day may have taken in a piece before it: the "in two weeks" of "in two weeks from friday".
    while ((result.at(-1)?.next ?? 0) > piece.at) result.pop();
    result.push(piece);
  }
  return result;
}
