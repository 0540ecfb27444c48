import { DateTime } from 'luxon';

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINAL_RULES = new Intl.PluralRules('en-US', { type: 'ordinal' });

function parse(value: string, format: string, shape: string): DateTime<true> {
  const parsed = DateTime.fromFormat(value, format, { zone: 'utc', locale: 'en-US' });
  if (!parsed.isValid) throw new RangeError(`Expected ${shape}, got ${JSON.stringify(value)}`);
  return parsed;
}

function monthAndDay(day: DateTime<true>): string {
  return `${day.monthLong} ${day.day}${SUFFIXES[ORDINAL_RULES.select(day.day)] ?? 'th'}`;
}

/** `2027-01-12` is "Tuesday, January 12th". */
export function sayDate(date: string): string {
  const day = parse(date, 'yyyy-MM-dd', 'a date as YYYY-MM-DD');
  return `${day.weekdayLong}, ${monthAndDay(day)}`;
}

/** `09:00` is "9 AM", `14:15` is "2:15 PM" and noon is "12 PM". */
export function sayTime(time: string): string {
  const clock = parse(time, 'HH:mm', 'a time as HH:MM');
  return `${clock.toFormat(clock.minute === 0 ? 'h' : 'h:mm')} ${clock.hour < 12 ? 'AM' : 'PM'}`;
}

/** `1984-03-09` is "March 9th, 1984". */
export function sayBirthDate(date: string): string {
  const day = parse(date, 'yyyy-MM-dd', 'a date as YYYY-MM-DD');
  return `${monthAndDay(day)}, ${day.year}`;
}
