import { expect, test } from 'vitest';
import { isOpen, nextOpening, sayDayHours, sayHours } from '../../src/business/hours.js';
import { businessWith, clinic } from './samples.js';

test.each([
  ['2027-01-12T08:00-06:00', true],
  ['2027-01-12T12:00-06:00', false],
  ['2027-07-13T16:59-05:00', true],
  ['2027-01-01T09:00-06:00', false],
])('at %s, open is %s', (now, open) => {
  expect(isOpen(clinic, Date.parse(now))).toBe(open);
});

test('the next opening is after lunch, or after the holiday and the weekend', () => {
  expect(nextOpening(clinic, Date.parse('2027-01-12T12:10-06:00'))).toEqual({ date: '2027-01-12', time: '13:00' });
  expect(nextOpening(clinic, Date.parse('2026-12-24T18:00-06:00'))).toEqual({ date: '2026-12-28', time: '08:00' });
});

test('days with the same hours are said together', () => {
  expect(sayHours(clinic)).toBe('Monday to Thursday from 8 AM to 12 PM and 1 PM to 5 PM, and Friday from 8 AM to 2 PM');
  expect(sayHours(businessWith({ hours: '{ mon/wed/fri: 6pm-midnight }' }))).toBe(
    'Monday, Wednesday and Friday from 6 PM to midnight',
  );
  expect(sayHours(businessWith({ hours: '{ daily: 24 hours }' }))).toBe('every day 24 hours');
});

test("one day's hours honour holidays", () => {
  expect(sayDayHours(clinic, '2027-01-08')).toBe('from 8 AM to 2 PM');
  expect(sayDayHours(clinic, '2027-01-01')).toBe('closed');
});
