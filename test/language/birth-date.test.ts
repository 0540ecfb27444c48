import { describe, expect, test } from 'vitest';
import { amendBirthDate, findBirthDate, readBirthDate } from '../../src/language/birth-date.js';

const CONTEXT = { now: '2027-01-06T10:00' };

describe('readBirthDate', () => {
  test.each([
    'march ninth nineteen eighty four',
    'March 9th, 1984.',
    'uh March the 9th. 1984.',
    '3 9 84',
    '3-9-84',
    'three nine eighty four',
    'three slash nine slash eighty four',
    '03/09/1984',
    '9th of March 84',
    "march nine '84",
    'oh three oh nine nineteen eighty four',
    'zero three zero nine one nine eight four',
    '03091984',
    '030984',
    '19840309',
    'march ninth nineteen eighty for',
    '3984',
    '39 1984',
    '1984-03-09',
    'march ninth of nineteen hundred and eighty four',
    'the ninth of the third eighty four',
    'march tenth no sorry ninth 1984',
    'march 9 1985 no wait 84',
    'april no march ninth eighty four',
    'april 9 1984 sorry I mean march 9 1984',
    'march ninth and the year is 1984',
    'one second it is march 9 1984',
    'April Smith, March 9 1984',
    'march 9 1984 and my number is 312 555 0142',
    'march 9 1984 and i want to come january 12 2027',
    'march ninth nineteen eighty-four',
  ])('reads "%s"', (text) => {
    expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'resolved', date: '1984-03-09' });
  });

  test.each([
    ['june first two thousand and five', '2005-06-01'],
    ['june twenty two thousand five', '2005-06-20'],
    ['june twenty two two thousand', '2000-06-22'],
    ['may twenty first twenty fifteen', '2015-05-21'],
    ['twelve twenty five oh one', '2001-12-25'],
    ['july fourth nineteen oh nine', '1909-07-04'],
    ['ten ten ten', '2010-10-10'],
    ['march 9 27', '1927-03-09'],
    ['march twenty eighty four', '1984-03-20'],
    ['25/12/1990', '1990-12-25'],
    ['eleven thirty sixty two', '1962-11-30'],
    ['122590', '1990-12-25'],
  ])('reads "%s" as %s', (text, date) => {
    expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'resolved', date });
  });

  test('numbers are day first outside the US', () => {
    expect(readBirthDate('3 9 84', { ...CONTEXT, country: 'GB' })).toEqual({ kind: 'resolved', date: '1984-09-03' });
  });

  test('digits that can be cut in two ways give both dates', () => {
    expect(readBirthDate('1121984', CONTEXT)).toEqual({ kind: 'ambiguous', options: ['1984-01-12', '1984-11-02'] });
  });

  test.each([
    ['march ninth', 'year'],
    ['three nine', 'year'],
    ['march 1984', 'day'],
    ['march nineteen eighty four', 'day'],
    ['1984', 'day'],
  ])('"%s" lacks the %s', (text, missing) => {
    expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'partial', missing });
  });

  test.each(['february 30 1984', 'february 29 1985', 'march 9 2031', 'january 7 2027', 'march 9 1850', '13/13/1984'])(
    '"%s" is impossible',
    (text) => expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'impossible' }),
  );

  test.each(['', 'why do you need that', 'may I ask why', 'one moment', '312 555 0142', "I'm 42"])(
    '"%s" has none',
    (text) => {
      expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'none' });
    },
  );
});

describe('findBirthDate', () => {
  test.each([
    ["this is dana reyes born march 9 1984 and I'd like tuesday at 3", "this is dana reyes and I'd like tuesday at 3"],
    ['date of birth is 3 9 84 friday at 2', 'friday at 2'],
    ['dana reyes 03/09/1984 312 555 0142', 'dana reyes 312 555 0142'],
    ['dana reyes three nine eighty four', 'dana reyes'],
    ['born march tenth no sorry ninth 1984 thanks', 'thanks'],
  ])('takes it out of "%s"', (text, rest) => {
    expect(findBirthDate(text, CONTEXT)).toEqual({ date: '1984-03-09', rest });
  });

  test.each([
    'march ninth ten thirty',
    'january 12 2027',
    'born in march',
    '555 0184',
    'march 9 at 10',
    'march ninth twenty past two',
  ])('finds none in "%s"', (text) => expect(findBirthDate(text, CONTEXT)).toBeUndefined());
});

describe('amendBirthDate', () => {
  test.each([
    ['no, eighty five', '1985-03-09'],
    ['no nineteen eighty five', '1985-03-09'],
    ['not eighty four eighty five', '1985-03-09'],
    ['1985 not 1984', '1985-03-09'],
    ['the nineteenth not the ninth', '1984-03-19'],
    ['not the ninth the nineteenth', '1984-03-19'],
    ['nineteen not nine', '1984-03-19'],
    ["it's May", '1984-05-09'],
    ['may not march', '1984-05-09'],
    ['no may fifth', '1984-05-05'],
    ['not march 9th, may 5th', '1984-05-05'],
    ['the year is oh four', '2004-03-09'],
    ['no it is june 2 1990', '1990-06-02'],
  ])('"%s" gives %s', (text, date) => {
    expect(amendBirthDate('1984-03-09', text, CONTEXT)).toBe(date);
  });

  test.each([
    'no',
    'yes march ninth',
    'not the ninth',
    'may I repeat it',
    'no 2031',
    'five',
    'wait a second',
    'first let me ask',
  ])('"%s" changes nothing', (text) => expect(amendBirthDate('1984-03-09', text, CONTEXT)).toBeUndefined());
});
