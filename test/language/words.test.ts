import { expect, test } from 'vitest';
import { clauses, MAX_TURN_CHARS, normalise, phrases } from '../../src/language/words.js';

test.each([
  ['I’ll say it’s **not** OK', 'ill say its not okay', 'i will say it is not okay'],
  ["Um, I can't [cough] come", 'i cant uh come', 'i can not come'],
  ['Sí, Dr. Núñez', 'si doctor nunez', 'si doctor nunez'],
  ["I'm ill today", 'im ill today', 'i am ill today'],
])('written and recognised text come to the same words: %s', (written, recognised, words) => {
  expect([normalise(written), normalise(recognised)]).toEqual([words, words]);
});

test('punctuation parts clauses, but not a title, a time or a hesitation', () => {
  expect(clauses('No, Dr. Chen at 9:30 a.m. is, um, fine.')).toEqual(['no', 'doctor chen at 9 30 am is fine']);
});

test('a turn is cut at the limit', () => {
  expect(normalise(`${' '.repeat(MAX_TURN_CHARS - 3)}oneway`)).toBe('one');
});

test('a lookaround sees whole words', () => {
  const pattern = phrases('(?<!is )bill(?! (?:i|me))');
  const texts = ['this bill is wrong', 'it is bill', 'bill me'];
  expect(texts.map((text) => pattern.test(text))).toEqual([true, false, false]);
});

test('a pattern matches whole words, across a gap no longer than it states', () => {
  const pattern = phrases('pass ~2 on');
  const texts = ['pass on', 'pass the note on', 'pass the long note on', 'bypass it on'];
  expect(texts.map((text) => pattern.test(text))).toEqual([true, true, false, false]);
});
