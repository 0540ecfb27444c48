import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSentences, takeSentences } from '../../src/language/sentences.js';

const TEXTS = [
  ['Dr. Chen is free at 9 a.m. on Tuesday.', 'Does that work?'],
  ['We open at 9 a.m.', 'Would you like to come then?'],
  ['It costs $1.50.', 'Write to pat.lee@example.com.', 'Thanks!'],
  ["We're at 12 Main St. near St. Mary's.", 'Come at 2 p.m. Tuesday.'],
  ['She said “no.”', '**Really?!**', 'J. R. Smith did too.'],
  ['No.', '15 is taken.', '¿Algo más?'],
  ['That is spelled P. A. T. and nothing more.', 'Right?'],
];

test.each(TEXTS)('only a true ending splits: %s', (...sentences) => {
  expect(splitSentences(sentences.join(' '))).toEqual(sentences);
});

test('a line break ends a sentence, and a list number does not', () => {
  expect(splitSentences('Times:\r\n\n1. Monday\n2. Friday')).toEqual(['Times:', '1. Monday', '2. Friday']);
  expect(splitSentences(' \n')).toEqual([]);
});

test.each(['It costs $1.', 'See Dr. ', 'At 9 a.m. ', 'At 9 a.m. We', 'Write to pat@example.', 'Really?'])(
  'a sentence is held while its end is uncertain: %s',
  (buffer) => {
    expect(takeSentences(buffer)).toEqual({ sentences: [], rest: buffer });
  },
);

test('a sentence is given up as soon as its end is certain', () => {
  expect(takeSentences('Hello. How')).toEqual({ sentences: ['Hello.'], rest: ' How' });
  expect(takeSentences('At 9 a.m. We ').sentences).toEqual(['At 9 a.m.']);
});

test('the sentences are the same however the stream is cut', () => {
  const text = `${TEXTS.flat().join(' ')}\n1. Monday\n 2. Friday. 3. Done`;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (sizes) => {
      const taken: string[] = [];
      let buffer = '';
      for (let at = 0, step = 0; at < text.length; step++) {
        const end = at + (sizes[step % sizes.length] ?? 1);
        const { sentences, rest } = takeSentences(buffer + text.slice(at, end));
        taken.push(...sentences);
        [buffer, at] = [rest, end];
      }
      expect([...taken, ...splitSentences(buffer)]).toEqual(splitSentences(text));
    }),
    { seed: 1 },
  );
});
