import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { MAX_TURN_CHARS, normalise, wordSet } from './words.js';

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const SMALL_ORDINALS = `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const NUMBERS = new Map<string, string>([
  ...[SMALL, SMALL_ORDINALS].flatMap((list) => list.map((word, value): [string, string] => [word, `${value}`])),
  ...TENS.map((word, index): [string, string] => [word, `${index + 2}0`]),
  ['thirtieth', '30'],
]);
/** A recogniser does not make these up. One that the agent didn't say is the caller's. */
const INTERRUPTIONS = wordSet('yes yeah yep no nope not wait stop but actually help');

/** A different day or number is a correction, however much of the rest is the agent's. */
const DETAIL = /^(?:\d|[a-z]{3,6}day)$/;

/** Numbers become single digits without their zeros, so "9:05", "nine oh five" and "905" are the same. */
function tokens(text: string): string[] {
  return normalise(text)
    .replace(/(\d)(?:st|nd|rd|th)\b/g, '$1')
    .replace(/\bo ?clock\b/g, '')
    .replace(/\b([ap]) m\b/g, '$1m')
    .split(' ')
    .flatMap((word) => (NUMBERS.get(word) ?? word).match(/[1-9]|\D+/g) ?? []);
}

function soundsLike(heard: string, spoken: string): boolean {
  if (heard === spoken) return true;
  if (heard.length < 3 || spoken.length < 3 || INTERRUPTIONS.has(heard) || DETAIL.test(heard)) return false;
  return distance(heard, spoken) <= 1 || doubleMetaphone(heard)[0] === doubleMetaphone(spoken)[0];
}

/** The fewest words to add, drop or change to make `heard` some run of `spoken`. */
function editsToRun(heard: string[], spoken: string[]): number {
  const distinct = [...new Set(spoken)];
  let row = new Array<number>(spoken.length + 1).fill(0);
  for (const word of heard) {
    const alike = new Set(distinct.filter((other) => soundsLike(word, other)));
    const cost = DETAIL.test(word) ? heard.length : 1;
    const next = [(row[0] ?? 0) + cost];
    spoken.forEach((other, at) => {
      const changed = (row[at] ?? 0) + (alike.has(other) ? 0 : cost);
      next.push(Math.min(changed, (row[at + 1] ?? 0) + cost, (next[at] ?? 0) + 1));
    });
    row = next;
  }
  return Math.min(...row);
}

/** An echo's first word is the faintest, so of four it need only begin alike: "Watch your email address". */
function endsAlike(heard: string[], spoken: string[]): boolean {
  if (editsToRun(heard, spoken.slice(-heard.length)) === 0) return true;
  const [first = '', ...rest] = heard;
  if (rest.length !== 3 || first.length < 4 || DETAIL.test(first)) return false;
  // Two words, because "what's" has become "what is".
  const opensAlike = spoken.slice(-5, -3).some((word) => word.length > 3 && word[0] === first[0]);
  return opensAlike && !rest.some((word) => DETAIL.test(word)) && editsToRun(rest, spoken.slice(-3)) === 0;
}

/**
 * True when what was heard is a run of the agent's own words, with up to one word in four misheard. Ask only about
 * speech that overlapped playback or began just after it.
 *
 * Words alone can't tell a short echo from a caller who picks from an offer, so the rule goes by what a mistake
 * costs. A run of up to four words is echo only if it is how the agent's speech ended, where echo outlasts
 * playback: "correct" after "Is that correct?" must never be consent. Elsewhere it is the caller's: "Tuesday at 9"
 * out of "Tuesday at 9 or Friday at 2", or "yes" out of "say yes or no".
 */
export function isEcho(heard: string, spoken: string): boolean {
  const [got, said] = [tokens(heard), tokens(spoken.slice(-MAX_TURN_CHARS))];
  if (got.length === 0) return false;
  if (got.some((word) => INTERRUPTIONS.has(word) && !said.includes(word))) return false;
  if (normalise(heard).split(' ').length <= 4) return endsAlike(got, said);
  return editsToRun(got, said) <= Math.floor(got.length / 4);
}
