import type { Phrase } from './terms.js';
import { phrases, type Token, wordSet, wordsOf } from './tokens.js';

const REFUSES = phrases(
  `not, cant, cannot, couldnt, wont, dont, never, except, other than, besides, apart from, instead of, rather than, avoid,
   unable, unavailable, nothing, neither, nor, forget, (?:any|every)\\w*(?: \\w+){0,3} but, whenever but`,
  'end',
);
const OCCUPIED = phrases(
  `busy, away, out of town, on vacation, traveling, travelling, tied up, i work, (?:im|i am|ill be|will be) (?:working|out|gone),
   (?:im|am|hes|shes|is|be) (?:at|in) (?:work|class|school|meetings|a meeting), (?:have|has) (?:class|school|work|a meeting)`,
  'end',
);
/** Negative words that refuse nothing. */
const HARMLESS = phrases(
  'why not, why dont, if not, or not, you (?:dont|cant|couldnt|wont), (?:dont|do not) forget, (?:right|straight) away, not busy, dont work',
  'end',
);
/** A refusal reaches a day only across these: "won't be able to come in on", but not "not in pain and want". */
const ABOUT_COMING = wordSet(`
  do make it come coming in on at be there here get able to available free anything really any the a an for want like
  go going gonna possibly even see have time good around before after until till til by than later earlier sooner from
  between all of most work off out leave over that on or prefer about actually`);
const REFUSED_AFTER = phrases(
  `(?:really |just |probably )?(?:doesnt|does not|wont|will not|dont|do not|wouldnt) (?:really )?(?:work|do|suit),
   (?:is |are |thats )?(?:no good|not (?:good|great|possible|going|gonna|ideal)|bad|impossible), isnt, arent, out$,
   (?:is|are|thats) (?:not|out|too|tough|hard|difficult), (?:i|we) (?:cant|cannot)(?: do| make it)?$,
   (?:im|i am) (?:busy|away|working|out)$, i work$`,
  'start',
);
const WELCOMED_AFTER = phrases('are, is, work, works, would', 'start');

function refusedBefore(tokens: readonly Token[], { at, next, day, part }: Phrase, floor: number): boolean {
  const isPlural = Boolean(day ?? part) && next - at === 1 && tokens[at]?.word.endsWith('s');
  if (isPlural && tokens[at - 1]?.word === 'no' && tokens[at]?.pause === 'none') {
    return !WELCOMED_AFTER.test(wordsOf(tokens, next, next + 1));
  }
  for (let end = at; end > floor && tokens[end]?.pause === 'none'; end--) {
    const words = wordsOf(tokens, end - 6, end);
    if (HARMLESS.test(words)) return false;
    if (REFUSES.test(words) || OCCUPIED.test(words)) return true;
    if (!ABOUT_COMING.has(tokens[end - 1]?.word ?? '')) return false;
  }
  return false;
}

/** How many tokens a refusal after the phrase takes up: 2 for "friday doesn't work". */
function refusalAfter(tokens: readonly Token[], next: number, ceiling: number): number {
  if (next >= ceiling || tokens[next]?.pause === 'stop') return 0;
  let end = next + 1;
  while (end < ceiling && tokens[end]?.pause === 'none' && !/^(but|so|how|what)$/.test(tokens[end]?.word ?? '')) end++;
  const clause = wordsOf(tokens, next, end);
  const refusal = REFUSED_AFTER.exec(clause)?.[0].trim();
  if (!refusal || /^(is not|isnt) (bad|a problem|an issue|too)/.test(clause)) return 0;
  // In "tuesday I can't do friday" the refusal looks forward.
  const runsOn = end === ceiling && tokens[ceiling]?.pause === 'none';
  return runsOn && /^(i|im|we) /.test(refusal) ? 0 : refusal.split(' ').length;
}

/** Phrases that one refusal covers together: "friday at three", "monday or tuesday". */
function grouped(tokens: readonly Token[], all: readonly Phrase[]): Phrase[][] {
  const groups: Phrase[][] = [];
  for (const phrase of all) {
    const group = groups.at(-1) ?? [];
    const previous = group.at(-1);
    const competes = group.some(
      (other) =>
        (other.day && phrase.day) || (other.clock && phrase.clock) || (other.part && phrase.part) || other.soonest,
    );
    const isBeside = phrase.link === 'adjacent' && !competes && tokens[previous?.next ?? 0]?.pause === 'none';
    const isListed = /^(or|nor|and)( on| at| the)?$/.test(wordsOf(tokens, previous?.next ?? 0, phrase.at));
    if (previous && (isBeside || isListed || phrase.link === 'through')) group.push(phrase);
    else groups.push([phrase]);
  }
  return groups;
}

const OPPOSITE = { after: 'until', from: 'before', before: 'from', until: 'from' } as const;

/** Marks what the caller rules out. A refused bound is the opposite bound: "not before three". */
export function withNegations(tokens: readonly Token[], all: readonly Phrase[]): Phrase[] {
  const groups = grouped(tokens, all);
  let floor = 0;
  return groups.flatMap((group, index) => {
    const next = group.at(-1)?.next ?? 0;
    const trailing = refusalAfter(tokens, next, groups[index + 1]?.[0]?.at ?? tokens.length);
    const negated = trailing > 0 || (group[0] && refusedBefore(tokens, group[0], floor));
    floor = next + trailing;
    if (!negated) return group;
    const isBound = group.every(({ link }) => link !== 'through') && group.some(({ relation }) => relation !== 'at');
    return group.map((phrase): Phrase => {
      if (!isBound) return { ...phrase, negated: !phrase.soonest };
      return phrase.relation === 'at' ? phrase : { ...phrase, relation: OPPOSITE[phrase.relation] };
    });
  });
}
