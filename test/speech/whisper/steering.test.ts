import { describe, expect, test } from 'vitest';
import type { Expectation } from '../../../src/language/expectation.js';
import { loopLength } from '../../../src/speech/whisper/decode.js';
import { holdsNoWords, type Reading, wordsOf } from '../../../src/speech/whisper/reading.js';
import { chooseSteering } from '../../../src/speech/whisper/steering.js';
import { readYesOrNo } from '../../../src/speech/whisper/yes-no.js';

/** A word that starts with ~ is doubted. */
function reading(marked: string, openings: Record<string, number> = {}, noSpeech = 0.05): Reading {
  return {
    text: marked.replaceAll('~', ''),
    words: marked
      .split(' ')
      .flatMap((word) => wordsOf(word).map((text) => ({ text, chance: word.startsWith('~') ? 0.3 : 0.9 }))),
    noSpeech,
    runaway: false,
    chanceOfOpening: (words) => words.reduce((sum, word) => sum + (openings[word] ?? 0), 0),
  };
}

describe('yes or no', () => {
  test.each([
    ['Now.', { now: 0.9 }, 'No.', true],
    ['Now, make it Friday.', { now: 0.9 }, 'No, make it Friday.', true],
    ['Now is fine.', { now: 0.9 }, 'Now is fine.', true],
    ['Yes.', { yes: 0.9, no: 0.01 }, 'Yes.', true],
    ['~Yes.', { yes: 0.4, no: 0.2 }, 'Yes.', false],
    ['Yes, book it.', { yes: 0.5, no: 0.3 }, 'Yes, book it.', false],
    ['~Yet.', { yeah: 0.2, yep: 0.3 }, 'Yes.', true],
    ['~Yet.', { yeah: 0.1 }, 'Yet.', false],
    ['~Nail.', { no: 0.1 }, 'No.', false],
    ['Help!', { no: 0.01 }, 'Help!', true],
  ])('%s with %o is "%s", sure: %s', (heard, openings, text, sure) => {
    expect(readYesOrNo(reading(heard, openings))).toEqual({ text, sure });
  });
});

test.each<[Expectation, string, string, boolean]>([
  ['digits', '~777-3200', 'seven, seven, three, two, zero, zero', true],
  ['digits', '~3 1 2 5 5 5', 'three, one, two', false],
  ['digits', "~3 1 I can't breathe", 'three, one, nine, eight, three', false],
  ['digits', '~5', 'four, zero, seven, two, nine, one', false],
  ['spelling', '~R EYES', 'R, E, Y, E, S', true],
  ['spelling', '~I want a person', 'I, Y, A, P', false],
  ['open', 'with Dr. ~Akeffer please', 'with Dr. Okafor please', true],
  ['open', 'with Dr. ~Akeffer please', 'Cleaning, Dr. Okafor', false],
  ['open', "Dr. ~Akeffer ~I ~can't ~breathe", 'Dr. Okafor', false],
])('expecting %s, "%s" may become "%s": %s', (expectation, plain, steered, accepted) => {
  const steering = chooseSteering({ expect: expectation, vocabulary: ['Cleaning', 'Dr. Okafor'] }, reading(plain));
  expect(steering?.accepts(reading(steered))).toBe(accepted);
});

test("a caller's own name is never steered towards the staff's", () => {
  expect(chooseSteering({ expect: 'name', vocabulary: ['Dr. Chen'] }, reading('Tom ~Chan'))).toBeUndefined();
});

test.each([
  ['Thanks for watching!', 0.05, true],
  ['you', 0.05, true],
  ['Cough, cough.', 0.05, true],
  ['Thank you.', 0.7, true],
  ['Thank you.', 0.05, false],
  ['I have a cough.', 0.05, false],
  ['9 3 3 2', 0.8, false],
  ['~8006617228', 0.8, false],
  ['~Boom.', 0.8, true],
])('"%s" with a no-speech chance of %f is dropped: %s', (text, noSpeech, dropped) => {
  expect(holdsNoWords(reading(text, {}, noSpeech))).toBe(dropped);
});

test('a phrase that goes round and round is a loop, and ten like digits are not', () => {
  const repeat = (ids: number[], times: number): number[] => Array.from({ length: times }, () => ids).flat();
  expect(loopLength([9, ...repeat([1, 2, 3, 4], 6)])).toBe(20);
  expect(loopLength(repeat([5, 11], 10))).toBe(0);
});
