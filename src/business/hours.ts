import { sayTime } from '../language/spoken-dates.js';
import type { Business, Span } from './business.js';
import { dateOf, dayOf, localAt, timeOf, WEEKDAYS, weekdayOf } from './local-time.js';

const DAY_MINUTES = 1440;

/** The opening spans of one date. A holiday has none. */
export function hoursOn(business: Business, date: string): Span[] {
  return business.closed.includes(date) ? [] : (business.hours[weekdayOf(dayOf(date))] ?? []);
}

export function isOpen(business: Business, nowMs: number): boolean {
  const { day, minute } = localAt(business.timezone, nowMs);
  return hoursOn(business, dateOf(day)).some((span) => span.from <= minute && minute < span.to);
}

/** The next time after now that the doors open, or undefined when that is more than a year away. */
export function nextOpening(business: Business, nowMs: number): { date: string; time: string } | undefined {
  const now = localAt(business.timezone, nowMs);
  for (let day = now.day; day <= now.day + 366; day++) {
    const date = dateOf(day);
    const span = hoursOn(business, date).find(({ from }) => day > now.day || from > now.minute);
    if (span) return { date, time: timeOf(span.from) };
  }
  return undefined;
}

/** Follows "We're open": "Monday to Thursday from 8 AM to 5 PM, and Friday from 8 AM to 2 PM". */
export function sayHours(business: Business): string {
  const daysByHours = new Map<string, number[]>();
  business.hours.forEach((spans, weekday) => {
    if (spans.length === 0) return;
    const said = saySpans(spans);
    daysByHours.set(said, [...(daysByHours.get(said) ?? []), weekday]);
  });
  const groups = [...daysByHours].map(([said, weekdays]) => `${sayWeekdays(weekdays)} ${said}`);
  return sayList(groups, ', and ');
}

/** "from 8 AM to 2 PM", or "closed". */
export function sayDayHours(business: Business, date: string): string {
  const spans = hoursOn(business, date);
  return spans.length === 0 ? 'closed' : saySpans(spans);
}

function saySpans(spans: Span[]): string {
  if (spans[0]?.from === 0 && spans[0].to === DAY_MINUTES) return '24 hours';
  const clock = (minute: number): string => (minute % DAY_MINUTES === 0 ? 'midnight' : sayTime(timeOf(minute)));
  return `from ${spans.map(({ from, to }) => `${clock(from)} to ${clock(to)}`).join(' and ')}`;
}

function sayWeekdays(weekdays: number[]): string {
  if (weekdays.length === 7) return 'every day';
  const runs: string[][] = [];
  for (const weekday of weekdays) {
    if (!weekdays.includes(weekday - 1)) runs.push([]);
    runs.at(-1)?.push(WEEKDAYS[weekday] ?? '');
  }
  const phrases = runs.flatMap((run) => (run.length > 2 ? [`${run[0]} to ${run.at(-1)}`] : run));
  return sayList(phrases, ' and ');
}

function sayList(items: string[], beforeLast: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')}${beforeLast}${items.at(-1)}`;
}
