import { doubleMetaphone } from 'double-metaphone';
import { distance } from 'fastest-levenshtein';
import { isSettled, type Reading, wordsOf } from './reading.js';
import type { Steering } from './steering.js';

const MAX_TERMS = 12;
/** An unfamiliar name comes back as up to this many familiar words. */
const RUN_LENGTHS = [1, 2, 3];
const SMALL_WORDS = ['a', 'an', 'at', 'in', 'is', 'it', 'on', 'to'];

/** The vocabulary may respell what was heard, and nothing more, so a prompt that leaks is never taken. */
export function towardsVocabulary(vocabulary: string[], plain: Reading): Steering | undefined {
  const heard = plain.words.map((word) => word.text);
  const doubted = plain.words.flatMap((_, at) =>
    RUN_LENGTHS.map((length) => plain.words.slice(at, at + length))
      .filter((run) => !run.every(isSettled))
      .map((run) => run.map((word) => word.text).join('')),
  );
  const doubtedSounds = [...new Set(doubted.map(sound))];
  // A large business has more terms than a prompt holds, and only those that sound like a doubt can help.
  const terms = vocabulary
    .filter((term) => {
      const missing = wordsOf(term).filter((word) => !heard.includes(word));
      return [...missing, missing.join('')].some((word) => soundsLikeAny(sound(word), doubtedSounds));
    })
    .slice(0, MAX_TERMS);
  if (terms.length === 0) return undefined;

  const wanted = terms.flatMap(wordsOf);
  const untouchable = plain.words.filter((_, at) => plain.words.slice(Math.max(0, at - 1), at + 2).every(isSettled));
  return {
    prompt: `${terms.join(', ')}.`,
    favoured: terms,
    accepts(steered) {
      const words = steered.words.map((word) => word.text);
      const added = words.filter((word) => !heard.includes(word) && !SMALL_WORDS.includes(word));
      const changedSounds = distance(sound(words.join('')), sound(heard.join('')));
      return (
        added.length > 0 &&
        added.every((word) => wanted.includes(word)) &&
        untouchable.every((word) => words.includes(word.text)) &&
        changedSounds <= Math.ceil(sound(added.join('')).length / 2)
      );
    },
  };
}

function sound(word: string): string {
  return doubleMetaphone(word)[0];
}

function soundsLikeAny(key: string, others: string[]): boolean {
  return key.length > 1 && others.some((other) => distance(key, other) <= key.length / 2);
}
