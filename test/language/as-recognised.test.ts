/** The forms that Whisper writes for a synthesised voice on a phone line, and their innocent neighbours. */
import { expect, test } from 'vitest';
import { isEcho } from '../../src/language/echo.js';
import { amendEmail, readEmail } from '../../src/language/email.js';
import { amendName } from '../../src/language/names.js';
import { readSpelling } from '../../src/language/spelling.js';

test.each([
  ['K, OW, ALSK, I', 'kowalski'],
  ['SA-R-A-H', 'sarah'],
  ['It is NG, U, YEN.', 'nguyen'],
  ['Deez and David is an apple, W is an William, and is an Nancy', 'dawn'],
  ['arisen Robert, was an Oscar, as an Sam, he as an Edward', 'rose'],
  ['B as in boy, E, L as in Lincoln, L', 'bell'],
  ['B, L as in Lincoln, is an umbrella, E', 'blue'],
  ['R as in Robert, E, is an Edward, D as in David', 'red'],
  ['OK, I need a PPO, I think', ''],
  ['At 9 AM, I hope', ''],
  ['JEAN-PAUL', ''],
  ['She is an adult, he is an engineer, and it is an emergency', ''],
  ["It's for James and Mary, and for Chris and David", ''],
])('"%s" spells "%s"', (text, word) => {
  expect(readSpelling(text).join('/')).toBe(word);
});

test.each([
  ['Anna Kolsky', 'No, the last name is K, OW, ALSK, I.', 'Anna Kowalski'],
  ['Shivorn Nguyen', 'No, the first name is Jivorn, S-I-O-B-H-A-N.', 'Siobhan Nguyen'],
  ['Omar Hadad', 'No, the last name is had at H-A-D-D-A-D.', 'Omar Haddad'],
  [
    'Tom Wwebb',
    'No, the last name is Webb W. S. and William. He has an Edward B. S. and Boy. B. S. and Boy.',
    'Tom Webb',
  ],
  ['Tom Webb Ws', 'The name is Tom, T.S. and Tom, O.S. and Oscar, M.S. and Mary, where the W-E-B-B.', 'Tom Webb'],
  ['Mary Ann Smyth', 'The name is Mary, M-A-R-Y, Ann Smith, S-M-I-T-H.', 'Mary Ann Smith'],
  ['Dan Rays', 'No, the first name is Dana, R-E-Y-E-S.', 'Dana Reyes'],
  ['Ann Smith', 'No, the last name is Smith Jones, J-O-N-E-S.', 'Ann Smith Jones'],
  ['Al Lay', 'The name is Al Lee L. Aazin Lincoln Aazin Edward E. Aazin Edward', 'Al Lee'],
])('%s, corrected with "%s", is %s', (previous, text, name) => {
  expect(amendName(previous, text)).toBe(name);
});

test.each([
  ["It's David. Brown at gmail.com", 'david.brown@gmail.com'],
  ['Priya. Nair@yahoo.com', 'priya.nair@yahoo.com'],
  ['No, the email is tom.webbgmail.com', 'tom.webb@gmail.com'],
  ['T-O-M, a Gmail dot com', 'tom@gmail.com'],
  ['No, the email is deas in David, is an apple, and is an Nancy at gmail.com', 'dan@gmail.com'],
  ['Sure. Dana at gmail.com', 'dana@gmail.com'],
  ['Thanks. dana@gmail.com', 'dana@gmail.com'],
  ["It's Dana. danareyes@gmail.com", 'danareyes@gmail.com'],
  ['I am Dana Reyes. dreyes@gmail.com', 'dreyes@gmail.com'],
  ['My name is Dana. dreyes@gmail.com', 'dreyes@gmail.com'],
  ['dana@notgmail.com', 'dana@notgmail.com'],
])('"%s" is %s', (text, email) => {
  expect(readEmail(text)).toBe(email);
});

test('the words before a corrected domain are no part of it', () => {
  expect(amendEmail('tom@gmail.com', 'No, the email is acme.com')).toBe('tom@acme.com');
});

test('an echo may have its first word misheard, but an answer in the same words is no echo', () => {
  expect(isEcho('Watch your email address.', "What's your email address?")).toBe(true);
  expect(isEcho('Need your email address.', "What's your email address?")).toBe(false);
  expect(isEcho('Take Friday at 2.', 'I have Tuesday or this Friday at 2')).toBe(false);
});
