const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const IRREGULAR: Record<string, string> = {
  one: 'first',
  two: 'second',
  three: 'third',
  five: 'fifth',
  eight: 'eighth',
  nine: 'ninth',
  twelve: 'twelfth',
};

function inWords(value: number): string {
  const then = (rest: number): string => (rest === 0 ? '' : ` ${inWords(rest)}`);
  if (value < 20) return SMALL[value] ?? '';
  if (value < 100) return `${TENS[Math.floor(value / 10) - 2]}${then(value % 10)}`;
  if (value < 1000) return `${inWords(Math.floor(value / 100))} hundred${then(value % 100)}`;
  if (value >= 2000 && value < 2010) return `two thousand${then(value % 10)}`;
  if (value < 10000) return `${inWords(Math.floor(value / 100))} ${pair(value % 100) || 'hundred'}`;
  return [...String(value)].map((digit) => SMALL[Number(digit)]).join(' ');
}

const pair = (value: number): string => (value === 0 ? '' : `${value < 10 ? 'oh ' : ''}${inWords(value)}`);
const ordinal = (value: number): string =>
  inWords(value).replace(/[a-z]+$/, (word) => IRREGULAR[word] ?? `${word.replace(/y$/, 'ie')}th`);

/** Typed text as a plain recogniser would write it: lower case, number words and no punctuation. */
export function spokenForm(text: string): string {
  return text
    .toLowerCase()
    .replace(/([ap])\.m\b/g, '$1m')
    .replace(
      /\b(\d\d?)[:. ](00)\b|\b(\d\d?)[:.](\d\d)(?!\d)/g,
      (_, a, b, c, d) => ` ${inWords(Number(a ?? c))} ${pair(Number(b ?? d))} `,
    )
    .replace(/(\d+)(?:st|nd|rd|th)\b/g, (_, digits) => ` ${ordinal(Number(digits))} `)
    .replace(/\d+/g, (digits) => ` ${/^0\d$/.test(digits) ? pair(Number(digits)) : inWords(Number(digits))} `)
    .replace(/['’"]/g, '')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();
}
