import { ACUTE_SIGNS } from './emergency/acute.js';
import { BUILDING } from './emergency/building.js';
import { matcherOf } from './emergency/by-opening.js';
import { ILLNESS } from './emergency/illness.js';
import { INJURY } from './emergency/injury.js';
import { ownPhrases } from './emergency/own-phrases.js';
import type { Scene } from './emergency/scene.js';
import { SELF_HARM } from './emergency/self-harm.js';
import { SIGNS } from './emergency-signs.js';
import { oncePer, readOnce } from './recent.js';
import { around, clauses, either, everyPhrase, leadUp, matchesOf, normalise, phrases } from './words.js';

// These two unions are the same as those of a business; this folder imports nothing from outside itself.
export type Trade = 'clinic' | 'salon' | 'plumber' | 'general';
export type EmergencyKind = 'medical' | 'self_harm' | 'gas' | 'carbon_monoxide' | 'fire' | 'flooding' | 'other';

export interface Emergency {
  kind: EmergencyKind;
  language: 'en' | 'es';
}

/** The gravest first, in this list and in `SCENES`. */
const GRAVITY: EmergencyKind[] = ['self_harm', 'medical', 'carbon_monoxide', 'gas', 'fire', 'flooding', 'other'];
const SCENES = [...SELF_HARM, ...INJURY, ...ILLNESS, ...ACUTE_SIGNS, ...BUILDING];

/** One of these cues is in any turn that tells the scene. */
const keyCuesOf = oncePer(({ cues, atLeast = cues.length }: Scene): RegExp[] =>
  cues.slice(0, cues.length - atLeast + 1),
);
const KEY_CUES = [...new Set([...SIGNS.map(({ pattern }) => pattern), ...SCENES.flatMap(keyCuesOf)])];
const matcherFor = oncePer(matcherOf);
/** A clause is read with its own turn, and again joined to the next. */
const keyCuesIn = readOnce((clause): RegExp[] => matcherFor(KEY_CUES)(clause));

const NEW_CLAUSE = everyPhrase('but|and|because|so|now|though|however|except|pero|y');
const IN_SCOPE = either(
  'have|having|had|has|got|is|am|been|feel|feeling|think|it|i|he|she|there|this|any|an?|the|really|actually|exactly',
  'even|like|in|experiencing|going to|want to|see|noticed?',
);
/** Only these words may stand between a "not" and the sign that it denies, so "not sure, chest pain" still trips. */
const DENIED = phrases(
  `(?:not|never|without|nor|neither|no longer|nothing|no one|nobody)(?: ${IN_SCOPE}){0,5}$`,
  '(?:no|not|without) (?:\\w+ ){1,4}n?or(?: any)?$',
);
/** A bare "no" denies a noun ("no chest pain"), but before a sentence it answers a question ("no can't breathe"). */
const BARE_NO = phrases('no(?: more| signs? of| \\w+ or)?$');
const OPENS_SENTENCE = phrases('^(?:can|could|not|no|stopped|is|am|want|wants|need|call|took|passed|fainted)');
const NOT_YET = either(
  'prevent|preventing|avoid|risk of|history of|died (?:of|from)|(?:medication|medicine|pills) for',
  'afraid i (?:will|might)|test for|check for|protect against|gave me|used to',
);
const HYPOTHETICAL = phrases(
  '(?:what if|in case|in the event|if (?:i|we|it|there|he|she) (?:is )?ever|happens if) ~6$',
  `${NOT_YET} ~2$`,
);
const LONG_AGO = either(
  '(?:years?|months?|weeks) (?:ago|back)|last (?:year|month|winter|spring|summer|fall|time)',
  'in (?:19|20)\\d\\d|as a (?:child|kid)|in the past|once$',
);
const PAST_TENSE = phrases('(?<!have |has )had|was|were|(?!bleed)\\w+ed|burst|ate|took|fell|drank');
const PAST_AFTER = phrases(`^(?:(?!and|but|since|again|like|from|after|now|started|began)\\w+ ){0,5}${LONG_AGO}`);
const PAST_BEFORE = phrases(`${LONG_AGO} (?:i|we|he|she|it|there|(?:my|the|our) \\w+)(?: had| was| were)?(?: an?)?$`);
const STILL_GOING = phrases('again|another|still|right now|same');
/** Signs that are made of a negation: "not breathing", "won't stop". */
const NEGATIVE_SIGN = phrases('^(?:no|not|can not|could not)|not (?:stop|slow|respon|moving|conscious)\\w*');
const WORST_YET = phrases('^(?:like this|this bad|so bad|this much|this strong)');

/** A negation in the gap of a sign: "chest does not hurt". */
function deniesItself(sign: string): boolean {
  return /\b(?:not|no longer)\b/.test(sign) && !NEGATIVE_SIGN.test(sign);
}

function holds(match: RegExpExecArray, recurring: boolean): boolean {
  const [sign] = match;
  const before = leadUp(match, NEW_CLAUSE);
  const { after } = around(match);
  if (NEGATIVE_SIGN.test(sign) || WORST_YET.test(after)) return true;
  if (DENIED.test(before) || HYPOTHETICAL.test(before)) return false;
  if (BARE_NO.test(before) && !OPENS_SENTENCE.test(sign)) return false;
  const isPast = PAST_TENSE.test(`${before} ${sign}`) && (PAST_AFTER.test(after) || PAST_BEFORE.test(before));
  return recurring || !isPast;
}

const SMALL_WORD = either("an?|the|my|his|her|their|our|of|to|is|am|having|has|not|can['’]?t|cannot|[a-z]{2,6}n['’]t");
const LONE_WORD = "(?!please|thanks)[a-z'’]{1,20}";
const BREAK = either(
  '\\.{3}|…|—|–|(?<= )-(?= )',
  `(?<=\\b${SMALL_WORD}|[.,!] ${LONE_WORD})[.,!]`,
  `[.,!](?= ${LONE_WORD}(?:[.,!]|$))`,
);
const STAMMER = '(?<=^| )([b-df-hj-np-tv-z]{1,3})[- ](?=\\1)';
/**
 * A recogniser writes a gasp as punctuation. These pauses end no clause: a trailing off, one after a small word, one
 * beside a word that stands alone, and a stammer.
 */
const GASP = new RegExp(`${BREAK}(?= ?[a-z])|${STAMMER}`, 'gi');

interface Options {
  trade: Trade;
  /** The owner's own. */
  phrases?: readonly string[];
}

/**
 * The emergency that a caller describes, if any. A sign counts unless it is plainly denied, supposed or long past:
 * a needless alarm costs a minute, and a missed one may cost a life.
 */
export function readEmergency(text: string, options: Options): Emergency | undefined {
  const found = readAsPunctuated(text, options);
  if (found) return found;
  const unbroken = text.replace(GASP, ' ');
  return unbroken === text ? undefined : readAsPunctuated(unbroken, options);
}

function readAsPunctuated(text: string, options: Options): Emergency | undefined {
  const whole = normalise(text);
  const recurring = STILL_GOING.test(whole);
  const parts = clauses(text);
  const occurs = (pattern: RegExp): boolean => parts.some((part) => part.search(pattern) >= 0);
  const found = (pattern: RegExp): string[] =>
    occurs(pattern)
      ? parts
          .flatMap((part) => matchesOf(pattern, part).filter((match) => holds(match, recurring)))
          .map(([words]) => words)
      : [];
  const isHeard = (cue: RegExp): boolean => found(cue).length > 0;

  const applies = ({ trades }: { trades?: Trade[] }): boolean => trades?.includes(options.trade) ?? true;

  const keyCues = new Set(parts.flatMap(keyCuesIn));
  const sign = SIGNS.find(
    (sign) => keyCues.has(sign.pattern) && applies(sign) && !found(sign.pattern).every(deniesItself),
  );
  const isTold = ({ cues, atLeast, unless }: Scene): boolean =>
    (atLeast ? cues.filter(isHeard).length >= atLeast : cues.every(isHeard)) && !unless?.test(whole);
  const scene =
    keyCues.size === 0
      ? undefined
      : SCENES.find((scene) => keyCuesOf(scene).some((cue) => keyCues.has(cue)) && applies(scene) && isTold(scene));
  if (scene && (!sign || GRAVITY.indexOf(scene.kind) < GRAVITY.indexOf(sign.kind))) {
    return { kind: scene.kind, language: 'en' };
  }
  if (sign) return { kind: sign.kind, language: sign.language ?? 'en' };
  const own = ownPhrases(options.phrases ?? []);
  return own && isHeard(own) ? { kind: 'other', language: 'en' } : undefined;
}
