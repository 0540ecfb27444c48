import { DateTime } from 'luxon';
import type { WhenContext } from './types.js';

/** A calendar day. It is held at midnight UTC, so that counting days never meets a clock change. */
export type Day = DateTime;

export interface Moment {
  now: DateTime;
  today: Day;
  near?: Day;
  expectTime: boolean;
}

/** Invalid if the calendar has no such day. */
export const dayAt = (year: number, month: number, day: number): Day => DateTime.utc(year, month, day);
export const iso = (day: Day): string => day.toFormat('yyyy-MM-dd', { locale: 'en-US' });
export const monday = (day: Day): Day => day.minus({ days: day.weekday - 1 });
export const monthEnd = (day: Day): Day => day.endOf('month').startOf('day');
export const onOrAfter = (day: Day, weekday: number): Day => day.plus({ days: (weekday - day.weekday + 7) % 7 });

/** The `nth` such weekday of the month that starts at `first`; -1 is the last. */
export function nthWeekday(first: Day, weekday: number, nth: number): Day {
  if (nth < 0) return onOrAfter(monthEnd(first).minus({ days: 6 }), weekday);
  return onOrAfter(first, weekday).plus({ weeks: nth - 1 });
}

export function parseDay(value: string, name: string): Day {
  const day = DateTime.fromFormat(value, 'yyyy-MM-dd', { zone: 'utc', locale: 'en-US' });
  if (!day.isValid) throw new RangeError(`${name} must be a date as YYYY-MM-DD, got ${JSON.stringify(value)}`);
  return day;
}

export function momentOf({ now, zone, near, expectTime = false }: WhenContext): Moment {
  if (typeof zone !== 'string' || !DateTime.fromMillis(0, { zone }).isValid) {
    throw new RangeError(`zone must be an IANA time zone, got ${JSON.stringify(zone)}`);
  }
  const local = parseNow(now, { zone });
  const today = dayAt(local.year, local.month, local.day);
  return { now: local, today, expectTime, near: near === undefined ? undefined : parseDay(near, 'near') };
}

export function parseNow(now: string, options: { zone: string; setZone?: boolean }): DateTime {
  const parsed = DateTime.fromISO(now, options);
  // Luxon would fill in the date of a bare time from the real clock.
  if (!parsed.isValid || !/^\d{4}-\d\d-\d\d/.test(now)) {
    throw new RangeError(`now must be an ISO date and time, got ${JSON.stringify(now)}`);
  }
  return parsed;
}
