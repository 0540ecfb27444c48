import { expect, test } from 'vitest';
import { callerNumber, findPhones, readDigits, readPhone, sayPhone } from '../../src/language/digits.js';

test.each([
  ['three one two, five five five, oh one four seven', '3125550147'],
  ['double five triple oh', '55000'],
  ['eight hundred five five five twelve hundred', '8005551200'],
  ['forty-seven', '47'],
  ['one hundred and five', '105'],
  ['312-555-0147', '3125550147'],
  ['three one to five five five oh won for seven', '3125550147'],
  ['I want to book for two', '2'],
  ['oh, I see', ''],
  ['oh one four seven', '0147'],
  ['three one two five five six no sorry five five five oh one four seven', '3125550147'],
  ['three one two five five five oh one four seven sorry eight', '3125550148'],
  ['312 555 0147, no wait, 0174', '3125550174'],
  ['three one three no three one two five five five', '312555'],
  ['312 555 0147 no sorry 773 444 2299', '7734442299'],
  ['um three uh one two', '312'],
])('"%s" gives the digits "%s"', (text, digits) => {
  expect(readDigits(text)).toBe(digits);
});

test.each([
  ['my number is three one two five five five oh one four seven', '+13125550147'],
  ['Call me after 3 pm at (312) 555-0147, I have 2 kids.', '+13125550147'],
  ['apartment 4, 312-555-0147', '+13125550147'],
  ['312-555-0147 for 2 people', '+13125550147'],
  ['three one two five five five oh one four seven for two days', '+13125550147'],
  ['312 555 0147 3 pm is best', '+13125550147'],
  ['area code three one two and then five five five zero one forty seven', '+13125550147'],
  ['area code 312 and the number is 555 0147', '+13125550147'],
  ['one three one two five five five oh one four seven', '+13125550147'],
  ['3-1-2-5-5-5-0-1-4-7.', '+13125550147'],
  ['312 555 0147 actually call after 5', '+13125550147'],
  ['312.555.0147', '+13125550147'],
  ['3, 1, 2. 5, 5, 5. 0, 1, 4, 7.', '+13125550147'],
  ['plus four four two oh seven nine four six oh nine five eight', '+442079460958'],
  ['+44 20 7946 0958', '+442079460958'],
  ["it's 312 555 0147 not 312 555 0148", '+13125550147'],
  ["not 312 555 0148, it's 312 555 0147", '+13125550147'],
  ['born 03/09/1984, phone 3125550147', '+13125550147'],
  ['312 555 0147 extension 22', '+13125550147'],
  ['oh three one two five five five oh one four seven', '+13125550147'],
  ['five five five oh one four seven', undefined],
  ['three one two five five five five oh one four seven', undefined],
  ['march ninth nineteen eighty four', undefined],
  ['it is on 2027-01-12 10:30', undefined],
])('the phone number in "%s" is %s', (text, phone) => {
  expect(readPhone(text, 'US')).toBe(phone);
});

test('every number in a sentence is found, in the local format of the country', () => {
  expect(findPhones('Try 312-555-0147 or 312-555-0148.', 'US')).toEqual(['+13125550147', '+13125550148']);
  expect(findPhones('oh two oh seven nine four six oh nine five eight', 'GB')).toEqual(['+442079460958']);
});

test('a number is said digit by digit, and reads back as itself', () => {
  expect(sayPhone('+13125550147', 'US')).toBe('3 1 2, 5 5 5, 0 1 4 7');
  expect(readPhone(sayPhone('+442079460958', 'US'), 'US')).toBe('+442079460958');
  expect(readPhone(sayPhone('+447700900123', 'GB'), 'GB')).toBe('+447700900123');
});

test('a caller with a number is known by it', () => {
  expect(callerNumber('+13125550147')).toBe('+13125550147');
});

test.each([
  'anonymous',
  'Restricted',
  'UNAVAILABLE',
  '',
  '+266696687',
  '+7378742833',
  '+2562533',
  '+8656696',
  '+86282452253',
  'client:dana',
])('a call from "%s" has no number', (from) => {
  expect(callerNumber(from)).toBeUndefined();
});
