const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = ['', '', 'twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const SPANISH_DIGITS = 'cero uno dos tres cuatro cinco seis siete ocho nueve'.split(' ');
const SCALES: [number, string][] = [
  [1000, 'thousand'],
  [100, 'hundred'],
];
const ORDINAL_ENDINGS: [RegExp, string][] = [
  [/one$/, 'first'],
  [/two$/, 'second'],
  [/three$/, 'third'],
  [/ve$/, 'fth'],
  [/eight$/, 'eighth'],
  [/nine$/, 'ninth'],
  [/y$/, 'ieth'],
  [/$/, 'th'],
];
const MAX_COUNTED_DIGITS = 6;

// A reading is its words run together: "twentyone".

/** Every way to say one of each list, in order. */
export function joined(...parts: string[][]): string[] {
  return parts.reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)), ['']);
}

function cardinal(value: number): string[] {
  for (const [scale, name] of SCALES) {
    if (value < scale) continue;
    const count = Math.floor(value / scale);
    const head = joined([...cardinal(count), ...(count === 1 ? ['a'] : [])], [name]);
    return value % scale === 0 ? head : joined(head, ['', 'and'], cardinal(value % scale));
  }
  return [SMALL[value] ?? `${TENS[Math.floor(value / 10)]}${value % 10 === 0 ? '' : SMALL[value % 10]}`];
}

export function ordinal(digits: string): string[] {
  if (digits.length > MAX_COUNTED_DIGITS) return [`${digits}th`];
  return cardinal(Number(digits)).map((words) => {
    const [ending, replacement] = ORDINAL_ENDINGS.find(([pattern]) => pattern.test(words)) as [RegExp, string];
    return words.replace(ending, replacement);
  });
}

export function digitByDigit(digits: string): string[] {
  return [SMALL, SPANISH_DIGITS].map((names) => digits.replace(/\d/g, (digit) => names[Number(digit)] as string));
}

/** Minutes, or the end of a year: "oh five", "thirty". */
export function pair(digits: string): string[] {
  return digits.startsWith('0') ? digitByDigit(digits) : cardinal(Number(digits));
}

/** Two digits are never read singly, or "the 1st at 12" and "the 11th at 2" could pass for each other. */
export function number(digits: string): string[] {
  if (digits.length === 1) return digitByDigit(digits);
  if (digits.length === 2) return pair(digits);
  const [head, tail] = [digits.slice(0, -2), digits.slice(-2)];
  const counted = digits.length <= MAX_COUNTED_DIGITS && !digits.startsWith('0') ? cardinal(Number(digits)) : [];
  const inPairs = digits.length <= 4 ? joined(number(head), tail === '00' ? ['hundred'] : pair(tail)) : [];
  return [...digitByDigit(digits), ...counted, ...inPairs];
}
