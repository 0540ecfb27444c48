import {
  amendedDomain,
  emailsIn,
  PROVIDERS,
  piecesOf,
  replaceSegment,
  SYMBOLS,
  VALID,
  written,
} from './details/email-dictation.js';
import { isEveryday, NOT_NAMES } from './details/everyday-words.js';
import { type Piece, splitSpelling } from './details/letters.js';
import { applyLetterHint, RESEMBLES } from './details/name-parts.js';
import { resemblance } from './details/name-sounds.js';
import { wordSet } from './details/tokens.js';
import { spellOut } from './spelling.js';

const SAID_AS_WORDS = wordSet('com net org gov co info');
const AROUND_CORRECTION = wordSet(`
  no nope sorry actually it it's its is that that's should be i said mean meant the my an a email address first last
  name part spelled spelt number please oh wrong
`);

/** The email address that the caller dictates or types. Of two, the later one, unless it follows "not". */
export function readEmail(text: string): string | undefined {
  return emailsIn(text).at(-1);
}

/** The address with the caller's correction applied, or undefined when the turn corrects nothing. */
export function amendEmail(previous: string, text: string): string | undefined {
  const whole = readEmail(text);
  if (whole) return whole;
  const [local = '', domain = ''] = previous.split('@');
  const pieces = piecesOf(text);
  const refusedAt = pieces.findIndex(({ word }) => word === 'not');
  const resumes = pieces.findIndex(({ word }, at) => at > refusedAt && /^(it'?s|but)$/.test(word));
  const wanted = refusedAt < 0 ? pieces : resumes > 0 ? pieces.slice(resumes + 1) : pieces.slice(0, refusedAt);
  const plain = pieces.map(({ word }) => word).join(' ');

  const newDomain = amendedDomain(domain, wanted);
  const amended = newDomain ? `${local}@${newDomain}` : `${amendedLocal(local, wanted, plain)}@${domain}`;
  return amended !== previous && VALID.test(amended) ? amended : undefined;
}

/** One address dictated over several turns. After a pause, callers may leave out the "at". */
export function joinEmail(turns: string[]): string | undefined {
  const parts = turns.map((turn) => turn.replace(/[.,\s]{1,5}$/, ''));
  return readEmail(parts.join(' ')) ?? readEmail(`${parts.slice(0, -1).join(' ')} at ${parts.at(-1)}`);
}

const MAX_OPENING_PIECES = 8;

/** Whether a turn, given in answer to the question, could be the start of an address: "dana dot reyes". */
export function startsEmail(text: string): boolean {
  const said = piecesOf(text).filter(({ word, spelled }) => spelled || !AROUND_CORRECTION.has(word));
  const fits = ({ word, spelled }: Piece): boolean =>
    spelled || word === 'at' || SYMBOLS.has(word) || /^\w$/.test(word) || !NOT_NAMES.has(word);
  return said.length > 0 && said.length <= MAX_OPENING_PIECES && said.every(fits);
}

/** Whether the caller gave this address: in one turn, across several, or as an address and then corrections to it. */
export function emailWasSaid(email: string, turns: string[]): boolean {
  const wanted = email.trim().toLowerCase();
  let current: string | undefined;
  return turns.some((turn, index) => {
    const joined = [1, 2].map((back) => joinEmail(turns.slice(Math.max(0, index - back), index + 1)));
    const said = [...emailsIn(turn), ...joined.filter((each) => each !== undefined)];
    const amended = current && amendEmail(current, turn);
    current = amended ?? said.at(0) ?? current;
    return said.includes(wanted) || amended === wanted;
  });
}

/** "D, A, N, A, at gmail dot com". */
export function sayEmail(email: string): string {
  const [local = '', domain = ''] = email.toLowerCase().split('@');
  const spell = (text: string): string => spellOut(text).replaceAll('_', 'underscore').replaceAll('+', 'plus');
  const labels = domain.split('.').map((label, index) => {
    if (index > 0 && SAID_AS_WORDS.has(label)) return label;
    return PROVIDERS.get(label) ?? `${spell(label)},`;
  });
  return `${spell(local)}, at ${labels.join(' dot ')}`.replace(/,$/, '');
}

/** RFC 2606 and RFC 6761 set these domains aside, so nobody has mail there. */
export function isReservedEmail(email: string): boolean {
  return /[@.](example\.(com|net|org)|example|test|invalid|localhost)\.?$/i.test(email.trim());
}

const NO_EMAIL = [
  /\b(don'?t|do not|doesn'?t|does not|never) (really |even |actually )?(have|use|do|own|had|got)\b/,
  /\b(haven'?t|have not|ain'?t) (got|one|any)\b|\b(have|got|has) (no|none)\b/,
  /\b(no|without( an| the)?) e-?mail\b(?! is| address is|'s)/,
  /\b(rather|prefer) (not|to not)\b|\b(don'?t|do not) (want|wanna|wish|like) (to|give|share)\b/,
  /\bnot (comfortable|giving)\b/,
  /\bskip\b|\bleave (it|that) (blank|out|off|empty)\b|\b(don'?t|can'?t) (remember|recall|know) (it|my e)/,
  /^(no|nope|nah|none|pass|n\/a)( thanks| thank you| sorry| i don'?t| i do not)?$/,
];

/** Whether the caller, asked for an email address, has none or won't give it. */
export function hasNoEmail(text: string): boolean {
  const plain = splitSpelling(text)
    .map(({ word }) => word)
    .join(' ');
  return NO_EMAIL.some((pattern) => pattern.test(plain)) && readEmail(text) === undefined;
}

function amendedLocal(local: string, pieces: Piece[], plain: string): string {
  const symbol = '(dot|period|underscore|dash|hyphen)';
  const refused = SYMBOLS.get(
    new RegExp(`\\b(?:not|instead of|without|is no|there's no|^no(?: no)?) (?:an? |the )?${symbol}\\b`).exec(
      plain,
    )?.[1] ?? '',
  );
  const offered = pieces.map(({ word }) => SYMBOLS.get(word)).find((mark) => mark && mark !== refused);
  if (refused && local.includes(refused)) return local.replaceAll(refused, offered ?? '');

  const [, between = '', first = ''] = new RegExp(`\\b${symbol} (?:in )?(?:between|after) (\\w+)`).exec(plain) ?? [];
  if (first && local.includes(first) && !refused) return local.replace(first, `${first}${SYMBOLS.get(between)}`);

  const segments = local.split(/([^a-z]+)/).filter(Boolean);
  const named = segments.findIndex((segment) =>
    pieces.some(({ word }) => word.length > 2 && resemblance(word, segment) > 0.7),
  );
  const hinted = applyLetterHint(segments, plain, named < 0 ? undefined : named);
  if (hinted) return hinted.join('');

  // A reply to a read-back may be about anything ("make it 10"), so the turn must be nothing but the correction.
  const said = pieces.filter(({ word, spelled }) => spelled || !AROUND_CORRECTION.has(word));
  const text = said.map(written).join('');
  if (/^[._-]$/.test(text)) return local.replace(/[._-]/, text);
  if (said.some(({ word, spelled }) => !spelled && NOT_NAMES.has(word) && !SYMBOLS.has(word))) return local;
  const dictated = said.some(({ word, spelled }) => spelled || SYMBOLS.has(word) || /[a-z]\.[a-z]/.test(word));
  // "Wrong day" is no new spelling of dana@.
  if (!dictated && said.every(({ word }) => isEveryday(word))) return local;
  const digits = /^\d+$/.test(text);
  if (digits && !(/\d/.test(local) && /^(no|sorry|it's|not)\b/.test(plain))) return local;
  return replaceSegment(local, text, dictated || digits ? RESEMBLES : 0.6) ?? local;
}
