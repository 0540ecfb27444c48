/**
 * A message is read back in the agent's voice and goes to staff in the caller's name, so it is always their own
 * words. A model's paraphrase only points at the turns that it is about, and the runtime copies those.
 */
import { readIntent } from '../language/intent.js';
import { normalise, phrases, wordSet } from '../language/words.js';
import { type Refusal, refuse } from './observation.js';
import type { CallRecord } from './record.js';

const MAX_CHARS = 1000;
const MAX_TURNS = 3;
const MIN_SHARE_SAID = 0.3;
/** Leaving one of these out of a quotation can reverse it. */
const QUALIFIES = phrases('not|never|unless|if|without|except|but|only|instead');
const ASKING = /\b(?:wondering|ask|see|know) if\b/g;
const NO_WEIGHT = wordSet(
  'caller would like want wants asks asked please about their regarding that this with have requests',
);

const stemsOf = (words: string): string[] =>
  words.split(' ').flatMap((word) => (word.length > 3 && !NO_WEIGHT.has(word) ? word.slice(0, 4) : []));

function isQuotation(words: string, turns: string[]): boolean {
  return turns.some(
    (turn) => ` ${turn} `.includes(` ${words} `) && !QUALIFIES.test(turn.replace(words, ' ').replace(ASKING, ' ')),
  );
}

/** One quotation, or one with additions from other turns. */
function isQuoted(words: string, turns: string[], parts = MAX_TURNS): boolean {
  const all = words.split(' ');
  const endsATurn = (part: string): boolean =>
    isQuotation(
      part,
      turns.filter((turn) => turn.endsWith(part)),
    );
  const joins = (_: string, at: number): boolean =>
    at > 1 &&
    at < all.length - 1 &&
    endsATurn(all.slice(0, at).join(' ')) &&
    isQuoted(all.slice(at).join(' '), turns, parts - 1);
  return isQuotation(words, turns) || (parts > 1 && all.some(joins));
}

export function quote(given: string, field: string, { turns, expected }: Readonly<CallRecord>): string | Refusal {
  const words = normalise(given);
  const heard = turns.map(normalise);
  if (words && isQuoted(words, heard)) return given.trim();

  const stems = new Set(stemsOf(words));
  const shares = heard.map((turn) => new Set(stemsOf(turn).filter((stem) => stems.has(stem))).size / (stems.size || 1));
  const best = Math.max(0, ...shares);
  const dictated = turns.findLast((turn, index) => expected[index] === 'message' || readIntent(turn) === 'message');
  const related = best >= MIN_SHARE_SAID ? turns.filter((_, index) => (shares[index] ?? 0) > best / 2) : [];
  const text = [...new Set(related)].slice(-MAX_TURNS).join(' ') || dictated;
  if (text && text.length <= MAX_CHARS) return text;
  return refuse(
    'ungrounded',
    `The ${field} must be the caller's own words, in a few sentences. Ask them for it.`,
    field,
  );
}
