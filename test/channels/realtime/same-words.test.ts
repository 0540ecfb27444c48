import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameWords } from '../../../src/channels/realtime/same-words.js';

test.each([
  ['Tuesday, January 12 at 9:30 a.m.', 'Tuesday January twelfth at nine thirty AM'],
  ['March 23rd at 9:05 PM', 'March twenty-third at nine oh five p.m.'],
  ['at 9 AM with Dr. Chen', 'at 9:00 a.m. with Doctor Chen'],
  ['at 2:00', "at two o'clock"],
  ['Born March 9, 1984.', 'Born March ninth, nineteen eighty-four.'],
  ['Born in 2005.', 'Born in two thousand and five.'],
  ['3 1 2, 5 5 5, 0 1 4 2', '(312) 555-0142'],
  ['3 1 2, 5 5 5, 0 1 4 2', 'three one two, five five five, oh one four two'],
  ["Ana Núñez, that's N, U, N, E, Z.", 'Ana Nunez, that’s N-U-N-E-Z.'],
  ["that's O, K, A, F, O, R", "that's OKAFOR"],
  ['Email j dot lee 8 4 at mail dot com.', 'E-mail j.lee84@mail.com.'],
  ['Email a dot b at mail dot co dot uk.', 'Email a.b@mail.co.uk.'],
  ['It is one hundred and ten dollars.', 'It is $110.'],
  ['It is $1,200.50.', 'It is twelve hundred dollars and fifty cents.'],
  ["We're at 82 Maple St.", "We're at eighty-two Maple Street."],
  ['Llame al 911.', 'Llame al nueve uno uno.'],
  ['Your message: "call me".', "Your message: 'call me'."],
])('"%s" may be written "%s"', (line, transcript) => {
  expect(sameWords(line, transcript)).toBe(true);
  expect(sameWords(transcript, line)).toBe(true);
});

test.each([
  ["That didn't go through.", 'That did go through.'],
  ["I can't confirm it.", 'I can confirm it.'],
  ['Shall I book that?', 'Sure! Shall I book that?'],
  ['Shall I book that?', 'Shall I book that? Done.'],
  ['at 9:30 a.m.', 'at 9:30 p.m.'],
  ['at 9:15', 'at nine fifty'],
  ['at 9:30', 'at nine'],
  ['January 1, 12 PM', 'January 11, 2 PM'],
  ['5 5 5, 0 1 4 2', '555-0124'],
  ['5 5 5, 0 1 4 2', '55-0142'],
  ['S, M, Y, T, H', 'Smith'],
  ['j dot lee at mail dot com', 'jlee@mail.com'],
  ['It is $110.', 'It is 110.'],
  ['Goodbye.', ''],
])('T8: "%s" is not "%s"', (line, transcript) => {
  expect(sameWords(line, transcript)).toBe(false);
  expect(sameWords(transcript, line)).toBe(false);
});

test('T8: no word can be dropped, repeated or replaced', () => {
  const word = fc.constantFrom(...'a not at 0 1 9 12 21st 9:30 1984 $40 Dr. Chen p.m. booked'.split(' '));
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 30 }), fc.nat(), word, (words, at, other) => {
    const index = at % words.length;
    const matches = (changed: string[]): boolean => sameWords(words.join(' '), changed.join(' '));
    expect(matches(words)).toBe(true);
    expect(matches(words.toSpliced(index, 1))).toBe(false);
    expect(matches(words.toSpliced(index, 0, other))).toBe(false);
    expect(matches(words.with(index, other))).toBe(other === words[index]);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
