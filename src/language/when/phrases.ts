import { type Moment, monday, onOrAfter } from './calendar.js';
import { shifted } from './day-rules.js';
import { combined, readDays } from './days.js';
import { withoutStrayNumbers } from './lookalikes.js';
import { compile } from './pattern.js';
import { scan } from './scan.js';
import { TERMINALS } from './terminals.js';
import type { Phrase, Piece, Relation } from './terms.js';
import { phrases, type Token, wordSet, wordsOf } from './tokens.js';

const RELATIONS: [RegExp, Relation][] = [
  [phrases('no later than, not later than, on or before, by, until, till, til, up to, through, thru', 'end'), 'until'],
  [
    phrases(
      'no earlier than, not earlier than, no sooner than, on or after, at or after, starting, starting at',
      'end',
    ),
    'from',
  ],
  [phrases('after, later than, past', 'end'), 'after'],
  [phrases('before, earlier than, sooner than, prior to', 'end'), 'before'],
];
const TRAILING_RELATIONS: [RegExp, Relation][] = [
  [phrases('or later, or after$, onwards, onward, at the earliest, and later', 'start'), 'from'],
  [phrases('or earlier, or before$, or sooner, at the latest', 'start'), 'until'],
];
const LEADS = wordSet('after before between until till by than later earlier sooner');
const HEDGES = wordSet('about around like maybe say the');
const GLUE = wordSet('at on in the of for around about like maybe say sometime some time a thats is which');
const CORRECTS = phrases(
  `no, nope, wait, sorry, actually, i mean, i meant, make that, make it, scratch that, rather, instead, correction,
   better yet, second thought, never mind, nevermind, oops, change that, lets do, lets say, hold on, hang on`,
);

const COUNTED_FROM = compile('the? COUNT? UNIT from|after|before|on this?', TERMINALS);
const WEEK_OF = phrases('week of, week of the, week starting, week beginning, week commencing', 'end');

/** Joins the pieces of one day that stand side by side: "tuesday", "the 12th". */
function fused(tokens: readonly Token[], pieces: readonly Piece[]): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    const isBeside =
      last && /^(of|on|in|the|on the|thats|thats a|is|which is|)$/.test(wordsOf(tokens, last.next, piece.at));
    const day = isBeside && last.day && piece.day && !last.clock && combined(last.day, piece.day);
    if (last && day) result[result.length - 1] = { ...last, ...piece, at: last.at, day };
    else result.push(piece);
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
    return !(
      hasObject &&
      /(?:day|week) (?:after|before)$/.test(wordsOf(tokens, piece.at, piece.next)) &&
      !piece.day?.weekday
    );
  });
}

function relationOf(tokens: readonly Token[], piece: Piece, floor: number): Relation {
  let end = piece.at;
  while (end > floor && HEDGES.has(tokens[end - 1]?.word ?? '')) end--;
  const before = wordsOf(tokens, Math.max(end - 3, floor), end);
  const after = wordsOf(tokens, piece.next, piece.next + 3);
  // "Stop by tomorrow" sets no deadline.
  if (/(?:come|stop|swing|drop|pop|coming|stopping) by$/.test(before)) return 'at';
  if (before.endsWith('from') && /^on(?: |$)/.test(after) && tokens[piece.next + 1] === undefined) return 'from';
  const found = RELATIONS.find(([cue]) => cue.test(before)) ?? TRAILING_RELATIONS.find(([cue]) => cue.test(after));
  return found?.[1] ?? 'at';
}

function leadOf(tokens: readonly Token[], piece: Piece, floor: number): number {
  let lead = piece.at;
  while (lead > floor && LEADS.has(tokens[lead - 1]?.word ?? '')) lead--;
  return lead;
}

function linkOf(tokens: readonly Token[], previous: Piece, piece: Piece, opener: string): Phrase['link'] {
  const between = wordsOf(tokens, previous.next, piece.at);
  const isSameSort = Boolean((previous.day && piece.day) || (previous.clock && piece.clock));
  const isDash = between === '' && /^ ?[-–] ?$/.test(tokens[piece.at]?.gap ?? '');
  if (isSameSort && (isDash || /^(to|through|thru|till|til|until)( the| about| around)?$/.test(between)))
    return 'through';
  if (isSameSort && /^and( the)?$/.test(between) && /between( the| about| like)?$/.test(opener)) return 'through';
  if (CORRECTS.test(between.replace(/no (later|earlier|sooner)|(can|could) make it/g, ''))) return 'correction';
  if (
    /(?:^| )(or|otherwise|either|else)(?: |$)|^and( on)?$/.test(between) &&
    !/or (after|before|later|earlier)/.test(between)
  )
    return 'or';
  const isGlued = tokens
    .slice(previous.next, piece.at)
    .every(({ word }) => GLUE.has(word) || /^(after|before|by|between|from)$/.test(word));
  const isBroken = tokens.slice(previous.next, piece.at + 1).some(({ pause }) => pause === 'stop');
  return isGlued && !isBroken ? 'adjacent' : 'apart';
}

/** Each day and time in the utterance, with how it bounds the wish and how it joins the one before. */
export function readPhrases(tokens: readonly Token[], moment: Moment): Phrase[] {
  const found = withoutDanglers(tokens, withoutStrayNumbers(tokens, scan(tokens, moment), moment));
  const pieces = fused(tokens, found).map((piece) => derived(tokens, piece, moment));
  const result: Phrase[] = [];
  for (const piece of pieces) {
    // A derived day may have taken in the number before it: the "two" of "two weeks from today".
    while ((result.at(-1)?.next ?? 0) > piece.at) result.pop();
    const previous = result.at(-1);
    const link = previous ? linkOf(tokens, previous, piece, wordsOf(tokens, previous.at - 2, previous.at)) : 'apart';
    if (previous && link === 'through') previous.relation = 'from';
    result.push({
      ...piece,
      lead: leadOf(tokens, piece, previous?.next ?? 0),
      link,
      relation: link === 'through' ? 'until' : relationOf(tokens, piece, previous?.next ?? 0),
    });
  }
  return result;
}
