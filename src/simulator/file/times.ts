/** Days and times in a scenario. Each reader returns the clean value or throws a `Mistake`. */
import { DateTime } from 'luxon';
import { Mistake } from '../../business/file/problems.js';
import { dayOf, instantOf, minuteOf } from '../../business/local-time.js';
import type { Moment, Window } from '../scenario.js';

const DATE = '(\\d{4}-\\d\\d-\\d\\d)';
const TIME = '(\\d\\d?:\\d\\d)(?::00)?';
const WINDOW = new RegExp(`^(?:${DATE}(?: to ${DATE})?|any)(?:[ T]${TIME}(?: ?[-–] ?${TIME})?)?$`, 'i');

export function date(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text) && DateTime.fromISO(text, { zone: 'utc' }).isValid) return text;
  throw new Mistake(`"${text}" is not a date. Write it like 2027-01-12.`);
}

function time(text: string): string {
  const padded = text.padStart(5, '0');
  if (/^([01]\d|2[0-3]):[0-5]\d$/.test(padded)) return padded;
  throw new Mistake(`"${text}" is not a time of day. Write it like 09:00 or 14:30.`);
}

export function window(text: string): Window {
  const [whole, from, to = from, earliest, latest = earliest] = WINDOW.exec(text) ?? [];
  if (!whole) {
    throw new Mistake(
      `"${text}" is not a time. Write it like 2027-01-12 09:00, 2027-01-12 13:00-17:00, 2027-01-11 to 2027-01-15 or any.`,
    );
  }
  const read = {
    from: from && date(from),
    to: to && date(to),
    earliest: earliest && time(earliest),
    latest: latest && time(latest),
  };
  if ((read.from ?? '') > (read.to ?? '') || (read.earliest ?? '') > (read.latest ?? '')) {
    throw new Mistake(`"${text}" ends before it starts. Put the earlier first, on the 24-hour clock.`);
  }
  return read;
}

export function moment(text: string): Moment {
  const [, day, clock] = new RegExp(`^${DATE}[ T]${TIME}$`).exec(text) ?? [];
  if (!day || !clock) throw new Mistake(`"${text}" is not a day and time. Write it like 2027-01-12 09:00.`);
  return { date: date(day), time: time(clock) };
}

export function instant(zone: string, { date: day, time: clock }: Moment): number {
  const ms = instantOf(zone, dayOf(day), minuteOf(clock));
  if (ms === undefined) throw new Mistake(`The clocks skip ${clock} on ${day} in ${zone}. Choose another time.`);
  return ms;
}
