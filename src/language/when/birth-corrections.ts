import type { BirthFields } from './birth-forms.js';
import { isQuantity, monthOf } from './terminals.js';
import { phrases, type Token, wordSet, wordsOf } from './tokens.js';

const REFUSES = phrases('not, isnt, wasnt, instead of', 'end');
const CORRECTS = phrases(
  'no, nope, sorry, wait, actually, i mean, i meant, make that, rather, correction, oops, not',
  'start',
);
const AROUND_A_CORRECTION = wordSet(
  'no nope sorry wait actually i mean meant make that rather correction oops not its it is was the of in oh thats year',
);

function isValue(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  const next = tokens[at + 1]?.word ?? '';
  if (monthOf(token)) return token?.word !== 'may' || !/^(i|be|have)$/.test(next);
  if (/^(first|second)$/.test(token?.word ?? '')) {
    const isLed = tokens[at - 1]?.word === 'the' || monthOf(tokens[at - 1]) !== undefined || next === 'of';
    return isLed && !/^(one|name|time|part)$/.test(next);
  }
  return token?.digits !== undefined && !isQuantity(tokens, at + 1);
}

/** The end of the correction that starts at `at`, if one does: "no sorry the tenth". */
export function correctionEnd(tokens: readonly Token[], at: number): number | undefined {
  if (!CORRECTS.test(wordsOf(tokens, at, at + 2))) return undefined;
  let end = at;
  while (AROUND_A_CORRECTION.has(tokens[end]?.word ?? '')) end++;
  while (isValue(tokens, end) || (/^(of|the)$/.test(tokens[end]?.word ?? '') && isValue(tokens, end + 1))) end++;
  return end;
}

/** Whether two neighbouring values belong to one date, as in "march ninth" or "nineteen eighty four". */
function goTogether(left: Token, right: Token): boolean {
  if (right.pause !== 'none') return false;
  return (
    Boolean(monthOf(left)) !== Boolean(monthOf(right)) || (/^(nineteen|twenty)$/.test(left.word) && !right.ordinal)
  );
}

/** The values that the caller means, and those after "not". */
function sorted(tokens: readonly Token[]): { wanted: Token[]; mistaken: Token[] } {
  const [wanted, mistaken]: [Token[], Token[]] = [[], []];
  let refusing = false;
  for (const [at, token] of tokens.entries()) {
    if (REFUSES.test(wordsOf(tokens, at - 1, at + 1))) refusing = true;
    if (!isValue(tokens, at)) continue;
    const last = mistaken.at(-1);
    const continues = last !== undefined && last === tokens[at - 1] && goTogether(last, token);
    (refusing || continues ? mistaken : wanted).push(token);
    refusing = false;
  }
  return { wanted, mistaken };
}

/** Which field one bare number corrects. Its size, the words around it or the mistaken value must show it. */
function fieldOf(value: number, wrong: number, said: string, previous: BirthFields): keyof BirthFields | undefined {
  if (value > 31 || /\byear\b/.test(said)) return 'year';
  if (/\bmonth\b/.test(said)) return 'month';
  if (wrong === previous.day) return 'day';
  if (wrong === previous.month) return 'month';
  if (previous.year !== undefined && wrong % 100 === previous.year % 100) return 'year';
  return /\b(day|the)\b/.test(said) || previous.year === undefined ? 'day' : undefined;
}

/** The fields that a correction names. `read` gives the fields of values that form a date or part of one. */
export function correctedFields(
  previous: BirthFields,
  tokens: readonly Token[],
  read: (values: readonly Token[]) => BirthFields | undefined,
): BirthFields | undefined {
  const { wanted, mistaken } = sorted(tokens);
  const [first, ...rest] = wanted;
  if (!first) return undefined;
  // "The ninth, 1984" is a day and a year in the month already given.
  if (first.ordinal && !rest.some(monthOf)) {
    const fields = read([{ ...first, word: 'january', digits: undefined, ordinal: false }, ...wanted]);
    return fields && { ...fields, month: previous.month };
  }
  const fields = read(wanted);
  if (fields || rest.length > 0) return fields;
  if (monthOf(first)) return { month: monthOf(first) };
  const value = Number(first.digits);
  const field = fieldOf(value, Number(mistaken.at(-1)?.digits), wordsOf(tokens, 0, tokens.length), previous);
  return field && { [field]: value };
}
