import { normalise } from '../../language/words.js';

const wordsOf = (text: string): string[] => normalise(text).split(' ').filter(Boolean);

/**
 * A word that was heard well before a pause can be misheard once more follows it: "I have chest", and then "I have just
 * pain". Where they disagree, each earlier reading is finished with the rest of the whole one.
 */
export function alternativesTo(whole: string, earlier: string[]): string[] {
  const all = wordsOf(whole);
  return earlier.map(wordsOf).flatMap((start) => {
    if (start.every((word, at) => word === all[at])) return [];
    // The whole reading may have lost one of the words.
    return [start.length, start.length - 1].map((from) => [...start, ...all.slice(from)].join(' '));
  });
}
