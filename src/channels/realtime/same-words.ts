import { digitByDigit, joined, number, ordinal, pair } from './number-readings.js';

/** What else a written word or sign may sound like. */
const ALSO_READ = new Map(
  Object.entries({
    dr: ['doctor', 'drive'],
    dra: ['doctora'],
    mr: ['mister'],
    mrs: ['missus'],
    st: ['street', 'saint'],
    ave: ['avenue'],
    rd: ['road'],
    blvd: ['boulevard'],
    ln: ['lane'],
    ct: ['court'],
    hwy: ['highway'],
    ste: ['suite'],
    apt: ['apartment'],
    jr: ['junior'],
    ok: ['okay'],
    oh: ['zero'],
    canceled: ['cancelled'],
    '@': ['at'],
    '&': ['and'],
    '%': ['percent'],
    '+': ['plus'],
    '#': ['number', 'pound', 'hash'],
    '.': ['dot', 'point'],
    _: ['underscore'],
    '-': ['', 'dash', 'hyphen', 'to'],
    '/': ['', 'slash'],
  }),
);
const CURRENCIES: Record<string, [string, string[]]> = {
  $: ['dollar', ['cent', 'cents']],
  '€': ['euro', ['cent', 'cents']],
  '£': ['pound', ['pence']],
};

function money(sign: string, whole: string, cents = '00'): string[] {
  const [unit, small] = CURRENCIES[sign] as [string, string[]];
  const amount = joined(number(whole), [unit, `${unit}s`]);
  return cents === '00' ? amount : joined(amount, ['', 'and'], number(String(Number(cents))), small);
}

function time(hour: string, minutes: string): string[] {
  return joined(number(String(Number(hour))), minutes === '00' ? ['', 'oclock'] : pair(minutes));
}

/** Each kind of token, and the ways that it can be said. The first that fits is taken. */
const TOKENS: [RegExp, (...groups: string[]) => string[]][] = [
  [/([$€£])(\d+)(?:\.(\d\d))?/y, money],
  [/(\d{1,2}):(\d\d)/y, time],
  [/(\d+)(?:st|nd|rd|th)\b/y, ordinal],
  // Part of an email address or a code.
  [/(?<=\p{L})(\d+)/uy, (digits) => [...number(digits), ...digitByDigit(digits)]],
  // A day of the month is written "12" and said "twelfth".
  [/(\d+)/y, (digits) => [...number(digits), ...(digits.length <= 2 ? ordinal(digits) : [])]],
  [/(\p{L}+|[@&%+#_]|(?<=[\p{L}\d])[./-](?=[\p{L}\d]))/uy, (word) => [word, ...(ALSO_READ.get(word) ?? [])]],
];

function readings(written: string): string[][] {
  const text = written
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'‘’]/gu, '')
    .replace(/[‐-–]/g, '-')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    // "a.m." and initials, as against the dots of an email address.
    .replace(/(?<![\p{L}.@])\p{L}(?:\.\p{L})+(?![\p{L}\d@]|\.\p{L})/gu, (letters) => letters.replaceAll('.', ' '));
  const tokens: string[][] = [];
  for (let at = 0; at < text.length; ) {
    let length = 1;
    for (const [pattern, read] of TOKENS) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      tokens.push(read(...match.slice(1)));
      length = match[0].length;
      break;
    }
    at += length;
  }
  return tokens;
}

/**
 * Whether two texts can be the same speech written down differently. Spaces don't count, so spelled letters may be run
 * together. Every letter of every word does.
 */
export function sameWords(line: string, transcript: string): boolean {
  const sides = [readings(line), readings(transcript)] as const;
  /** How many tokens each side has said, and the letters by which one of them is ahead. */
  type Step = [lineAt: number, transcriptAt: number, lineAhead: string, transcriptAhead: string];
  const steps: Step[] = [[0, 0, '', '']];
  const seen = new Set<string>();
  for (let step = steps.pop(); step; step = steps.pop()) {
    const [lineAt, transcriptAt, lineAhead, transcriptAhead] = step;
    const lineEnded = lineAt === sides[0].length;
    if (lineEnded && transcriptAt === sides[1].length && lineAhead === transcriptAhead) return true;
    const lineNext = transcriptAhead !== '' || (lineAhead === '' && !lineEnded);
    for (const reading of (lineNext ? sides[0][lineAt] : sides[1][transcriptAt]) ?? []) {
      const [ours, theirs] = lineNext ? [reading, transcriptAhead] : [lineAhead, reading];
      if (!ours.startsWith(theirs) && !theirs.startsWith(ours)) continue;
      const next: Step = [
        lineAt + Number(lineNext),
        transcriptAt + Number(!lineNext),
        ours.slice(theirs.length),
        theirs.slice(ours.length),
      ];
      if (!seen.has(next.join())) steps.push(next);
      seen.add(next.join());
    }
  }
  return false;
}
