import type { Moment } from './calendar.js';
import type { Phrase } from './terms.js';
import { phrases, type Token, wordsOf } from './tokens.js';

const TELLS_THE_PAST = phrases(
  `since, broke, chipped, cracked, fell, lost, started, began, happened, noticed, woke, (?<!is |its )called, spoke, came, missed,
   (?:was|were) (?:in|here|there), (?:visit|cleaning|time|one) was, hurts, aches, throbs, worse, keeps me (?:up|awake), birthday(?: is)?`,
);
const TURNS_TO_A_WISH = new RegExp(
  phrases(
    'can, could, need, want, wanted, like, hoping, wondering, so, and, but, to, about, for, any, anything, do you, is there, how',
  ).source,
);

function isToldAsPast(tokens: readonly Token[], at: number, floor: number): boolean {
  let start = at;
  while (start > Math.max(floor, at - 7) && tokens[start]?.pause === 'none') start--;
  return TELLS_THE_PAST.test(wordsOf(tokens, start, at).split(TURNS_TO_A_WISH).at(-1) ?? '');
}

/**
 * Drops the days that belong to the caller's story, not to the wish: "it broke last night, can I come tomorrow".
 * Alone, such a day is kept if it can be read as it was meant: "yesterday" can, and "since monday" can't.
 */
export function withoutBackground(tokens: readonly Token[], all: readonly Phrase[], { today }: Moment): Phrase[] {
  const story = new Set<Phrase>();
  for (const [index, phrase] of all.entries()) {
    const { day, link } = phrase;
    const previous = all[index - 1];
    const last = day?.date ?? day?.span?.to;
    const isPast =
      day?.which === 'last' || (last && last < today) || (day?.calendar?.year ?? today.year) < today.year - 1;
    const continues = previous && story.has(previous) && link === 'adjacent' && !day;
    const isAhead = day?.which === 'next' || (day?.date && day.date > today);
    if (isPast || continues || (!isAhead && !phrase.soonest && isToldAsPast(tokens, phrase.at, previous?.next ?? 0)))
      story.add(phrase);
  }
  const rest = all.filter((phrase) => !story.has(phrase));
  if (
    rest.some(({ day, soonest }) => day || soonest) ||
    [...story].some(({ day }) => day?.calendar?.year && rest.length > 0)
  )
    return rest;
  if (![...story].some(({ day }) => day)) return rest;
  const readsAsFuture = [...story].some(
    ({ day }) => day && !day.date && !day.which && !day.calendar?.year && !(day.span?.to && day.span.to < today),
  );
  return readsAsFuture ? rest : [...all];
}
