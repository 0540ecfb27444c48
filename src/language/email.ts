import { GRAMMAR } from './details/everyday-words.js';
import { type Piece, splitSpelling } from './details/letters.js';
import { applyLetterHint, RESEMBLES } from './details/name-parts.js';
import { resemblance } from './details/name-sounds.js';
import { numbersAt } from './details/number-words.js';
import { MAX_CHARS, wordSet } from './details/tokens.js';
import { spellOut } from './spelling.js';

const SYMBOLS = new Map(
  Object.entries({ dot: '.', period: '.', point: '.', underscore: '_', dash: '-', hyphen: '-', minus: '-', plus: '+' }),
);
/** Providers that need no spelling, and how a voice should say them. */
const PROVIDERS = new Map(
  Object.entries({
    gmail: 'gmail',
    yahoo: 'yahoo',
    hotmail: 'hotmail',
    outlook: 'outlook',
    icloud: 'i cloud',
    aol: 'A O L',
    comcast: 'comcast',
    live: 'live',
    protonmail: 'proton mail',
    verizon: 'verizon',
    fastmail: 'fast mail',
  }),
);
const SAID_AS_WORDS = wordSet('com net org gov co info');
const ENDINGS = wordSet(
  'com net org edu gov mil info biz name pro app dev xyz email mail online site tech health dental example test invalid',
);
const MISHEARD = new Map(
  Object.entries({
    calm: 'com',
    comm: 'com',
    con: 'com',
    geemail: 'gmail',
    gmale: 'gmail',
    jeemail: 'gmail',
    hotmale: 'hotmail',
    eyecloud: 'icloud',
  }),
);
const BEFORE_ADDRESS =
  wordSet(`email e-mail email's address use try send reach contact write put spelled spelt mean said
  meant wait correct wrong right course be goes`);
const ASIDES =
  /\b(all |that's |it's )?(as )?(one word|lower ?case|together)\b|\b(with )?no (spaces?|caps|capitals)\b|\bthe (number|letter|word)s?\b/gi;
const VALID = /^[a-z0-9_](?:[a-z0-9_+'-]|\.(?![.@])){0,63}@(?:[a-z0-9][a-z0-9-]{0,62}\.){1,5}[a-z]{2,24}$/;
const MAX_DOMAIN_WORDS = 9;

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

/** Whether the caller gave this address: in one turn, across two, or as an address and then corrections to it. */
export function emailWasSaid(email: string, turns: string[]): boolean {
  const wanted = email.trim().toLowerCase();
  let current: string | undefined;
  return turns.some((turn, index) => {
    const joined = `${turns[index - 1]?.replace(/[.,\s]{1,5}$/, '') ?? ''} ${turn}`;
    const said = [...emailsIn(turn), ...emailsIn(joined)];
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
  /\b(rather|prefer) (not|to not)\b|\b(don'?t|do not) (want|wanna|wish|like) (to|give|share)\b|\bnot (comfortable|giving)\b/,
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

/** Pieces with numbers as digits, and with "@" and each written dot as the words that they stand for. */
function piecesOf(text: string): Piece[] {
  const spoken = text
    .slice(0, MAX_CHARS)
    .replace(ASIDES, ' ')
    .replace(/\bat (sign|symbol)\b|@/gi, ' at ')
    .replace(/\bunder score\b/gi, 'underscore')
    .replace(/\bfull stop\b| \.(?=[a-z ])/gi, ' dot ')
    .replace(/\bdotcom\b/gi, 'dot com')
    .replace(/\b(twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)-/gi, '$1 ')
    .replace(/(?<=\b[a-z\d])-(?=\d\b)|(?<=\b\d)-(?=[a-z]\b)/gi, ' ');
  const pieces = splitSpelling(spoken);
  const words = pieces.map(({ word, spelled }) => (spelled ? '' : word));
  const result: Piece[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const number = numbersAt(words, at, 'quantity');
    if (number) at = number.next - 1;
    const piece = pieces[at] as Piece;
    result.push(number ? { ...piece, word: number.digits } : piece);
  }
  return result;
}

function emailsIn(text: string): string[] {
  const typed = text
    .slice(0, MAX_CHARS)
    .toLowerCase()
    .split(/[\s,;:<>()"]+/)
    .map((word) => word.replace(/^'|[.?!']{1,5}$/g, ''));
  const pieces = piecesOf(text);
  const emails: string[] = [];
  let floor = 0;
  pieces.forEach(({ word, spelled }, at) => {
    const domain = word === 'at' && !spelled ? domainAt(pieces, at + 1) : undefined;
    if (!domain) return;
    const local = localBefore(pieces.slice(floor, at));
    // An address written whole is taken as written, unless it ends a longer dictation: "dana dot reyes@gmail.com".
    const written = typed.find(
      (candidate) => VALID.test(candidate) && candidate.split('@')[0] === pieces[at - 1]?.raw.toLowerCase(),
    );
    const dictated =
      SYMBOLS.has(pieces[at - 2]?.word ?? '') || pieces[at - 1]?.spelled || /^\d+$/.test(pieces[at - 1]?.word ?? '');
    const email = written && !dictated ? written : `${local.text}@${domain.text}`;
    if (VALID.test(email) && pieces[floor + local.from - 1]?.word !== 'not') emails.push(email);
    floor = domain.next;
  });
  return emails.length > 0 ? emails : typed.filter((word) => VALID.test(word));
}

function written({ word, spelled }: Piece): string {
  return (spelled ? word : (SYMBOLS.get(word) ?? word)).normalize('NFD').replace(/[\u0300-\u036f']/g, '');
}

function domainAt(pieces: Piece[], at: number): { text: string; next: number } | undefined {
  let text = '';
  let best: { text: string; next: number } | undefined;
  for (let next = at; next < Math.min(pieces.length, at + MAX_DOMAIN_WORDS); next++) {
    const piece = pieces[next] as Piece;
    if (piece.word === 'at' || (/^e-?mail$/.test(piece.word) && next > at)) break;
    const complete = best?.next === next && best.text === text;
    if (complete && piece.word !== 'dot') break;
    text += MISHEARD.get(piece.word) ?? written(piece);
    text = MISHEARD.get(text) ?? text.replace(/^g-mail/, 'gmail');
    // "Gmail. Com" and "gmail com" have lost their dot.
    if (PROVIDERS.has(text.slice(0, -3)) && /^(com|net)$/.test(piece.word)) text = `${text.slice(0, -3)}.${piece.word}`;
    const ending = /\.([a-z]+)$/.exec(text)?.[1] ?? '';
    if (ENDINGS.has(ending) || ending.length === 2 || (ending && piece.word.includes('.')))
      best = { text, next: next + 1 };
    else if (PROVIDERS.has(text) && text !== 'live')
      best = { text: `${text}.${/comcast|verizon/.test(text) ? 'net' : 'com'}`, next: next + 1 };
  }
  return best;
}

/** Reads back from the "at" to the first word that belongs to the sentence and not to the address. */
function localBefore(pieces: Piece[]): { text: string; from: number } {
  const isSymbol = (at: number): boolean => SYMBOLS.has(pieces[at]?.word ?? '');
  const isLetters = (at: number): boolean =>
    pieces[at]?.spelled === true || /^([a-z]|\d+)$/.test(pieces[at]?.word ?? '');
  let from = pieces.length;
  for (; from > 0; from--) {
    const at = from - 1;
    const { word, pause, spelled } = pieces[at] as Piece;
    if (isSymbol(at) || isSymbol(at + 1) || isSymbol(at - 1)) continue;
    const last = from === pieces.length;
    const alone =
      last && /^(me|hello|hi|hey)$/.test(word) && (at === 0 || /^(is|it's)$/.test(pieces[at - 1]?.word ?? ''));
    const sentenceWord = !spelled && word.length > 1 && (GRAMMAR.has(word) || BEFORE_ADDRESS.has(word));
    if (sentenceWord && !alone && !(last && word === 'contact')) break;
    if (
      !last &&
      ((pause && !isLetters(at) && !isLetters(at + 1)) ||
        (/^[^.]{2,}\..{2}/.test(pieces[at + 1]?.word ?? '') && !isLetters(at)))
    )
      break;
  }
  // A spelling replaces the words that it repeats: "dana reyes, r e y e s".
  const parts: string[] = [];
  for (const piece of pieces.slice(from)) {
    const text = written(piece);
    const scores = parts.map((_, at) =>
      piece.spelled && text.length > 2 && /[a-z]$/.test(parts.at(-1) ?? '')
        ? resemblance(parts.slice(at).join(''), text)
        : 0,
    );
    const best = Math.max(0, ...scores);
    if (best >= 0.6) parts.length = scores.indexOf(best);
    parts.push(text);
  }
  // "dana dot rays, that's r e y e s, at": the spelling mends the words before it.
  const bridge = pieces
    .slice(0, from)
    .findLastIndex(({ word }) => !/^(that's|thats|that|is|spelled|spelt)$/.test(word));
  const text = parts.join('');
  if (pieces[from]?.spelled && bridge >= 0 && bridge < from - 1) {
    const earlier = localBefore(pieces.slice(0, bridge + 1));
    const mended = replaceSegment(earlier.text, parts[0] ?? '');
    if (mended) return { text: mended + parts.slice(1).join(''), from: earlier.from };
  }
  return { text, from };
}

/** Puts `text` in place of the stretch of the local part that it most resembles. */
function replaceSegment(local: string, text: string): string | undefined {
  const segments = local.match(/[a-z]+|\d+|[^a-z\d]/g) ?? [];
  let best: { local?: string; score: number } = { score: RESEMBLES };
  segments.forEach((_, from) => {
    for (let to = from + 1; to <= Math.min(segments.length, from + 8); to++) {
      const stretch = segments.slice(from, to).join('');
      const numbers = /^\d+$/.test(stretch) && /^\d+$/.test(text);
      const score = /^[^a-z\d]|[^a-z\d]$/.test(stretch) ? 0 : resemblance(stretch, text) + (numbers ? 1 : 0);
      if (score > best.score)
        best = { local: [...segments.slice(0, from), text, ...segments.slice(to)].join(''), score };
    }
  });
  return best.local;
}

function amendedDomain(domain: string, pieces: Piece[]): string | undefined {
  for (const [at, { word }] of pieces.entries()) {
    if (GRAMMAR.has(word) && word !== 'i') continue;
    const found = domainAt(pieces, at)?.text;
    if (found?.startsWith('.')) return domain.replace(/\..*/, found);
    if (
      found &&
      (ENDINGS.has(found.split('.').at(-1) ?? '') || pieces[at - 1]?.word === 'at') &&
      !/^(domain|ends?|ending|wrong)$/.test(word)
    )
      return found;
  }
  return undefined;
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

  const segments = local.split(/([^a-z]+)/).filter(Boolean);
  const named = segments.findIndex((segment) =>
    pieces.some(({ word }) => word.length > 2 && resemblance(word, segment) > 0.7),
  );
  const hinted = applyLetterHint(segments, plain, named < 0 ? undefined : named);
  if (hinted) return hinted.join('');

  const end = pieces.findLastIndex(({ word, spelled }) => spelled || !GRAMMAR.has(word));
  const said = localBefore(pieces.slice(0, end + 1));
  const dictated = pieces
    .slice(said.from, end + 1)
    .some(({ word, spelled }) => spelled || SYMBOLS.has(word) || /[\d.]/.test(word));
  const corrects = dictated || /\b(no|it's|its|sorry|not|actually)\b/.test(plain);
  if (said.text === '' || !corrects) return offered ? local.replace(/[._-]/, offered) : local;
  if (/^[._-]$/.test(said.text)) return local.replace(/[._-]/, said.text);
  return replaceSegment(local, said.text) ?? local;
}
