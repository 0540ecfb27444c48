import { expect, test } from 'vitest';
import { readSpelling, spellOut } from '../../src/language/spelling.js';

test.each([
  ['r e y e s', 'reyes'],
  ["It's R-E-Y-E-S.", 'reyes'],
  ['R. E. Y. E. S.', 'reyes'],
  ['R, E, Y, E, S', 'reyes'],
  ['R as in Robert, E, Y as in yellow, E, S', 'reyes'],
  ['r for robert e y e s for sam', 'reyes'],
  ['R.S. in Robert, E-Y-E-S.', 'reyes'],
  ['d as in boy e l l', 'bell'],
  ['romeo echo yankee echo sierra', 'reyes'],
  ['h a double l', 'hall'],
  ['are ee why ee ess', 'reyes'],
  ['are e y e s', 'reyes'],
  ['o apostrophe b r i e n', "o'brien"],
  ['l e e hyphen p a r k', 'lee-park'],
  ['d a n a space r e y e s', 'dana/reyes'],
  ['D-A-N-A R-E-Y-E-S', 'dana/reyes'],
  ['capital m c capital d o n a l d', 'mcdonald'],
  ['r e y e s i need a cleaning', 'reyes'],
  ['R-E-Y-E-S. I called before.', 'reyes'],
  ['mike m i k e', 'mike'],
  ['r e i no sorry y e s', 'reyes'],
  ['r a y no r e y e s', 'reyes'],
  ['r e um y e s', 'reyes'],
  ['g a r c i a', 'garcia'],
  ['l i u', 'liu'],
  ['n g', 'ng'],
  ['oh I see', ''],
  ['why are you asking', ''],
  ['am I a patient', ''],
  ['at 3 p.m.', ''],
  ["I'm a new patient", ''],
])('"%s" spells "%s"', (text, words) => {
  expect(readSpelling(text).join('/')).toBe(words);
});

test.each(['reyes', "o'brien", 'lee-park', 'ai', 'mia', 'you'])('"%s", spelled out, reads back as itself', (word) => {
  expect(readSpelling(spellOut(word))).toEqual([word]);
});

test('letters are said apart', () => {
  expect(spellOut('Reyes')).toBe('R, E, Y, E, S');
});
