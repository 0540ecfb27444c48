import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { spokenForm } from '../../bench/language/spoken-form.js';
import { findBirthDate, readBirthDate } from '../../src/language/birth-date.js';
import { sayBirthDate, sayDate, sayTime } from '../../src/language/spoken-dates.js';
import { findWhens, resolveWhen, splitMove } from '../../src/language/when.js';

const RUNS = { seed: 7, numRuns: 300 };
const CONTEXT = { now: '2027-01-06T00:00', zone: 'America/Chicago' };
const dateIn = (days: number): string => DateTime.utc(2027, 1, 6).plus({ days }).toFormat('yyyy-MM-dd');
const times = fc.nat(24 * 60 - 1).map((minutes) => DateTime.utc(2027).plus({ minutes }).toFormat('HH:mm'));

test('dates and times are said as a receptionist says them', () => {
  expect(sayDate('2027-01-12')).toBe('Tuesday, January 12th');
  expect(['2027-01-01', '2027-01-22', '2027-01-23'].map((date) => sayDate(date).slice(-3))).toEqual([
    '1st',
    '2nd',
    '3rd',
  ]);
  expect(['09:00', '14:15', '12:00', '00:05'].map(sayTime)).toEqual(['9 AM', '2:15 PM', '12 PM', '12:05 AM']);
  expect(sayBirthDate('1984-03-09')).toBe('March 9th, 1984');
});

test('a value that is no date or time is refused', () => {
  expect(() => sayDate('2027-02-30')).toThrow(/YYYY-MM-DD/);
  expect(() => sayTime('9am')).toThrow(/HH:MM/);
});

test('a slot that is said reads back the same, typed or in number words', () => {
  const property = fc.property(fc.nat(364).map(dateIn), times, (date, time) => {
    const text = `${sayDate(date)} at ${sayTime(time)}`;
    const when = { kind: 'resolved', date, time };
    expect(resolveWhen(text, CONTEXT)).toEqual(when);
    expect(resolveWhen(spokenForm(text), CONTEXT)).toEqual(when);
    expect(findWhens(`I have ${text}. Does that work?`, CONTEXT)).toEqual([{ when, text }]);
  });
  fc.assert(property, RUNS);
});

test('a birth date that is said reads back the same, and is never an appointment', () => {
  const property = fc.property(fc.integer({ min: -40_000, max: 0 }).map(dateIn), (date) => {
    for (const text of [sayBirthDate(date), spokenForm(sayBirthDate(date))]) {
      expect(readBirthDate(text, CONTEXT)).toEqual({ kind: 'resolved', date });
      expect(resolveWhen(`born ${text}`, CONTEXT)).toEqual({ kind: 'none' });
    }
  });
  fc.assert(property, RUNS);
});

test('any jumble of date words gives well-formed values and never throws', () => {
  const words = `the of at to or not no from between and after before next last week month friday february may 31st 30 0
    12 2027 99 twenty first oh half quarter past pm morning night born move in a days / : , . tomorrow`.split(/\s+/);
  const property = fc.property(fc.array(fc.constantFrom(...words), { maxLength: 10, size: 'max' }), (said) => {
    const text = said.join(' ');
    const results = [resolveWhen, findWhens, splitMove, readBirthDate, findBirthDate].map((read) =>
      read(text, CONTEXT),
    );
    expect(JSON.stringify(results)).not.toMatch(/Invalid|NaN|"2[4-9]:\d\d"|"-\d/);
  });
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});
