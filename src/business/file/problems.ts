import { closest, distance } from 'fastest-levenshtein';

export interface Problem {
  file: string;
  line: number;
  /** What is wrong, then how to mend it. */
  message: string;
}

/** Everything that is wrong with a business file, one problem a line. */
export class BusinessFileError extends Error {
  override readonly name = 'BusinessFileError';

  constructor(readonly problems: Problem[]) {
    super(problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'));
  }
}

/** A value that can't be read. `Field.read` adds the file and line. */
export class Mistake extends Error {}

/** Offers the nearest choice when one is near, and otherwise all of them. */
export function suggest(typed: string, choices: readonly string[]): string {
  const lower = choices.map((choice) => choice.toLowerCase());
  const word = typed.toLowerCase().slice(0, 100);
  const nearest = closest(word, lower) ?? '';
  const near =
    distance(word, nearest) <= Math.max(2, word.length / 4)
      ? nearest
      : lower.find((choice) => word.length > 2 && (choice.includes(word) || word.includes(choice)));
  return near ? `Did you mean "${choices[lower.indexOf(near)]}"?` : `Use one of: ${choices.join(', ')}.`;
}
