import type { Phrase } from './terms.js';
import { phrases, type Token, wordsOf } from './tokens.js';

const REFUSES = phrases(
  `not, cant, cannot, couldnt, wont, dont, never, except, other than, besides, apart from, instead of, rather than,
   avoid, unable, unavailable, busy, away, out of town, on vacation, nothing, neither, nor, forget, i work, im working,
   (?:any|every)(?: ?\\w+){1,3} but, whenever but`,
);
/** Negative words that refuse nothing. */
const HARMLESS = new RegExp(
  phrases(
    `why not, why dont, if not, dont mind, dont care, dont know, dont suppose, not sure, not picky, not fussy, cant wait,
     not a problem, cant remember, dont remember, not busy, not working, dont work, (?:cant|couldnt|dont) you, never mind,
     dont forget, right away, straight away, or not`,
  ).source,
  'g',
);
/** What comes after one of these is no longer under the "not". */
const NEW_CLAUSE = new RegExp(
  phrases(
    `how about, what about, so, because, since, and i, can i, could i, can we, could we, can you, could you, do you,
     is there, i can, i could, i need, id like, i want, lets, maybe, i said, i meant, i mean, only, but, when, if, whether`,
  ).source,
  'g',
);
const REFUSED_AFTER = phrases(
  `(?:really |just |probably )?(?:doesnt|does not|wont|will not|dont|do not|wouldnt) (?:really )?(?:work|do|suit),
   (?:is|are|s|thats) (?:no good|not|out|bad|impossible|too|tough|hard|difficult|booked|full), isnt, arent, no good,
   not good, (?:i|we) (?:cant|cannot)(?: do| make it)?$, (?:im|i am) (?:busy|away|working|out)$, i work$`,
  'start',
);
const ONLY_MAKES_SENSE_REFUSED = /(?:instead of|rather than|other than|except|but)(?: for| on)?$/;

/** Index of the first token of the clause that `tokens[at]` is in, no further back than `floor`. */
function clauseStart(tokens: readonly Token[], at: number, floor: number): number {
  let start = at;
  while (start > floor && tokens[start]?.pause === 'none') start--;
  return start;
}

function refusedBefore(tokens: readonly Token[], at: number, floor: number): boolean {
  const clause = wordsOf(tokens, clauseStart(tokens, at, floor), at)
    .replace(HARMLESS, ' ')
    .trim();
  if (ONLY_MAKES_SENSE_REFUSED.test(clause) && REFUSES.test(wordsOf(tokens, at - 6, at))) {
    if (!/but(?: for| on)?$/.test(clause) || /any|every|whenever/.test(wordsOf(tokens, at - 5, at))) return true;
  }
  const last = (clause.split(NEW_CLAUSE).at(-1) ?? '').trim().split(' ').slice(-8).join(' ');
  return REFUSES.test(last);
}

/** How many tokens a refusal after the phrase takes up: 2 for "friday doesn't work". */
function refusalAfter(tokens: readonly Token[], next: number, ceiling: number): number {
  let end = next + 1;
  while (end < ceiling && tokens[end]?.pause === 'none' && !/^(but|so|how|what)$/.test(tokens[end]?.word ?? '')) end++;
  if (next >= ceiling || tokens[next]?.pause === 'stop') return 0;
  const clause = wordsOf(tokens, next, end);
  const refusal = REFUSED_AFTER.exec(clause)?.[0].trim();
  if (!refusal || /^is not a problem|^isnt (bad|a problem)/.test(clause)) return 0;
  // In "tuesday I can't do friday" the refusal looks forward.
  const runsOn = end === ceiling && ceiling < tokens.length && tokens[ceiling]?.pause === 'none';
  return runsOn && /^(i|im|we) /.test(refusal) ? 0 : refusal.split(' ').length;
}

const OPPOSITE = { after: 'until', from: 'before', before: 'from', until: 'from' } as const;

/** Marks what the caller rules out. A refused bound is the opposite bound: "not before three". */
export function withNegations(tokens: readonly Token[], all: readonly Phrase[]): Phrase[] {
  const groups: Phrase[][] = [];
  for (const [index, phrase] of all.entries()) {
    const previous = all[index - 1];
    const between = previous ? wordsOf(tokens, previous.next, phrase.at) : '';
    const competes = Boolean(
      (previous?.day && phrase.day) || (previous?.clock && phrase.clock) || (previous?.part && phrase.part),
    );
    const isBeside = phrase.link === 'adjacent' && !competes && tokens[previous?.next ?? 0]?.pause === 'none';
    const isJoined = isBeside || phrase.link === 'through' || /^(or|nor|and)( on| at| the)?$/.test(between);
    if (isJoined && previous) groups.at(-1)?.push(phrase);
    else groups.push([phrase]);
  }
  let floor = 0;
  return groups.flatMap((group, index) => {
    const [at, next] = [group[0]?.at ?? 0, group.at(-1)?.next ?? 0];
    const trailing = refusalAfter(tokens, next, groups[index + 1]?.[0]?.at ?? tokens.length);
    const negated = trailing > 0 || refusedBefore(tokens, at, floor);
    floor = next + trailing;
    if (!negated) return group;
    const isRange = group.some(({ link }) => link === 'through');
    const bounded = !isRange && group.some(({ relation }) => relation !== 'at');
    return group.map((phrase): Phrase => {
      if (!bounded) return { ...phrase, negated: !phrase.soonest };
      return phrase.relation === 'at' ? phrase : { ...phrase, relation: OPPOSITE[phrase.relation] };
    });
  });
}
