import { splitSpelling } from './details/letters.js';

const MARK_NAMES: Record<string, string> = {
  "'": 'apostrophe',
  '’': 'apostrophe',
  '-': 'hyphen',
  ' ': 'space',
  '.': 'dot',
};

/** The words that the caller spelled, in lower case. */
export function readSpelling(text: string): string[] {
  return splitSpelling(text)
    .filter(({ spelled }) => spelled)
    .map(({ word }) => word);
}

/** "R, E, Y, E, S". The commas make a voice say each letter apart. */
export function spellOut(word: string): string {
  const letters =
    word
      .trim()
      .normalize('NFC')
      .match(/\P{M}\p{M}*/gu) ?? [];
  return letters.map((letter) => MARK_NAMES[letter] ?? letter.toUpperCase()).join(', ');
}
