import type { Moment } from './calendar.js';
import { readPieces } from './pieces.js';
import type { Phrase, Piece, Relation } from './terms.js';
import { phrases, type Token, wordSet, wordsOf } from './tokens.js';

const RELATIONS: [RegExp, Relation][] = [
  [phrases('(?:cant|cannot|not|dont want to) wait (?:until|till|til)', 'end'), 'before'],
  [phrases('no later than, not later than, on or before, by, until, till, til, up to, through, thru', 'end'), 'until'],
  [
    phrases(
      'no earlier than, not earlier than, no sooner than, on or after, at or after, starting, starting at',
      'end',
    ),
    'from',
  ],
  [phrases('as early as, (?:off|finish|done|out of)(?: work| school| class)? at, get out at', 'end'), 'from'],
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

function relationOf(tokens: readonly Token[], piece: Piece, floor: number): Relation {
  let end = piece.at;
  while (end > floor && HEDGES.has(tokens[end - 1]?.word ?? '')) end--;
  const before = wordsOf(tokens, Math.max(end - 5, floor), end);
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
  const result: Phrase[] = [];
  for (const piece of readPieces(tokens, moment)) {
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
