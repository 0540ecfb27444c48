import { SIGNS } from './emergency-signs.js';
import { around, clauses, everyPhrase, normalise, phrases, since } from './words.js';

// These two unions are the same as those of a business; this folder imports nothing from outside itself.
export type Trade = 'clinic' | 'salon' | 'plumber' | 'general';
export type EmergencyKind = 'medical' | 'self_harm' | 'gas' | 'carbon_monoxide' | 'fire' | 'flooding' | 'other';

export interface Emergency {
  kind: EmergencyKind;
  language: 'en' | 'es';
}

const NEW_CLAUSE = everyPhrase('but|and|because|so|now|though|however|except|pero|y');
/** Only these words may stand between a "not" and the sign that it denies, so "not sure, chest pain" still trips. */
const DENIED = phrases(
  '(?:not|never|without|nor|neither|no longer|nothing|no one|nobody)(?: (?:have|having|had|has|got|is|am|been|feel|feeling|think|it|i|he|she|there|this|any|an?|the|really|actually|exactly|even|like|in|experiencing|going to|want to|see|noticed?)){0,5}$',
  '(?:no|not|without) (?:\\w+ ){1,4}n?or(?: any)?$',
);
/** A bare "no" denies a noun ("no chest pain"), but before a sentence it answers a question ("no can't breathe"). */
const BARE_NO = phrases('no(?: more| signs? of| \\w+ or)?$');
const OPENS_SENTENCE = phrases('^(?:can|could|not|no|stopped|is|am|want|wants|need|call|took|passed|fainted)');
const HYPOTHETICAL = phrases(
  '(?:what if|in case|in the event|if (?:i|we|it|there|he|she) ever|what (?:do|should) (?:i|we) do if|happens if) ~6$',
  '(?:prevent|preventing|avoid|risk of|history of|test for|check for|protect against|nearly|almost gave me|gave me|used to) ~3$',
);
const LONG_AGO =
  '(?:(?:years?|months?|weeks) ago|last (?:year|month|winter|spring|summer|fall|time)|in (?:19|20)\\d\\d|as a (?:child|kid)|in the past)';
const PAST_AFTER = phrases(`^(?:(?!and|but|since|again|like|from|after|now)\\w+ ){0,4}${LONG_AGO}`);
const PAST_BEFORE = phrases(
  `${LONG_AGO} (?:i|we|he|she|it|there|my \\w+|the \\w+|our \\w+)(?: (?:had|was|were))?(?: an?| some)?$`,
);
const STILL_GOING = phrases('again|another|still|right now|same');

function holds(match: RegExpExecArray, recurring: boolean): boolean {
  const nearby = around(match);
  const before = since(nearby.before, NEW_CLAUSE);
  // A sign that is itself negative ("not breathing") can't be denied by a second "not".
  if (!/^(?:no|not|can not)\b/.test(match[0]) && DENIED.test(before)) return false;
  if (/\b(?:is|are|has|have) not (?!stop|slow)/.test(match[0]) && !/not (?:respon|moving|conscious)/.test(match[0]))
    return false;
  if (BARE_NO.test(before) && !OPENS_SENTENCE.test(match[0])) return false;
  if (HYPOTHETICAL.test(before)) return false;
  return recurring || !(PAST_AFTER.test(nearby.after) || PAST_BEFORE.test(before));
}

/**
 * The emergency that a caller describes, if any. A sign counts unless it is plainly denied, supposed or long past:
 * a needless alarm costs a minute, and a missed one may cost a life. `phrases` are the owner's own, taken as words.
 */
export function readEmergency(
  text: string,
  options: { trade: Trade; phrases?: readonly string[] },
): Emergency | undefined {
  const whole = normalise(text);
  const recurring = STILL_GOING.test(whole);
  const parts = clauses(text);
  const found = (pattern: RegExp): boolean =>
    parts.some((part) => [...part.matchAll(pattern)].some((match) => holds(match, recurring)));

  const sign = SIGNS.find(({ trades, pattern }) => (trades?.includes(options.trade) ?? true) && found(pattern));
  if (sign) return { kind: sign.kind, language: sign.language ?? 'en' };
  const own = (options.phrases ?? []).map(normalise).filter(Boolean);
  return own.length > 0 && found(everyPhrase(...own)) ? { kind: 'other', language: 'en' } : undefined;
}
