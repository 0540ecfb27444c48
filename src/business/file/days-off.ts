import { DateTime } from 'luxon';
import { dateOf, dayOf } from '../local-time.js';
import type { Field } from './field.js';
import { Mistake } from './problems.js';

const MAX_RANGE_DAYS = 366;
const MAX_ENTRY_CHARS = 2000;
const FORMATS = ['yyyy M d', 'MMM d yyyy', 'MMMM d yyyy', 'd MMM yyyy', 'd MMMM yyyy'];
const WEEKDAY = /\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b[.,]?/gi;
const RANGE = / (?:-|to|through|thru|until) | ?(?:[–—]|\.\.) ?|(?<=\d{4})-(?=[a-z]{3}\w* |\d+\/)/i;
/** "Dec 24-26, 2026" and "24-26 Dec 2026". */
const SHARED_MONTH = /^([a-z.]+ )?(\d{1,2}) ?(?:[-–—]|to) ?(\d{1,2})(,? (?:[a-z.]+,? )?\d{4})$/i;

/** Dates and ranges of dates, as sorted YYYY-MM-DD days. */
export function readDaysOff(field: Field): string[] {
  const entries: { field: Field; text: string }[] = [];
  for (const item of field.commaList()) {
    const text = item.kind === 'map' ? rangeText(item) : item.text();
    const previous = entries.at(-1);
    if (text === undefined) continue;
    // YAML cuts [Friday, Dec 25, 2026] at its commas.
    const cut = previous && (/^\d{4}($| |[–—]|-[a-z])/i.test(text) || !/\d/.test(previous.text));
    if (cut && !/\d{4}$/.test(previous.text)) previous.text += ` ${text}`;
    else entries.push({ field: item, text });
  }
  const days = entries.flatMap((entry) => entry.field.attempt(() => readRange(entry.text)) ?? []);
  return [...new Set(days)].sort();
}

function rangeText(field: Field): string | undefined {
  const keys = field.keys(['from', 'to']);
  const [from, to] = [keys.from.required('2026-12-24').text(), keys.to.required('2026-12-31').text()];
  return from && to && `${from} to ${to}`;
}

function readRange(text: string): string[] {
  const written = text.slice(0, MAX_ENTRY_CHARS).replace(SHARED_MONTH, '$1$2$4 to $1$3$4');
  const [start = '', end = start, extra] = written.split(RANGE);
  if (extra !== undefined) throw new Mistake(`"${text}" is not a range. Write it like 2026-12-24 to 2026-12-31.`);
  const last = dayOf(readDate(end));
  const first = dayOf(readDate(/\d{4}/.test(start) ? start : `${start} ${dateOf(last).slice(0, 4)}`));
  if (last < first) throw new Mistake(`"${text}" ends before it starts. Put the earlier date first, with its year.`);
  if (last - first >= MAX_RANGE_DAYS) throw new Mistake(`"${text}" is longer than a year. Check the years.`);
  return Array.from({ length: last - first + 1 }, (_, step) => dateOf(first + step));
}

function readDate(text: string): string {
  const plain = text
    .replace(/[T ]00:00(:00(\.0+)?)?Z?$/, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3')
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\bof\b|(?<=sep)t\b/gi, '')
    .replace(/[-/., ]+/g, ' ')
    .trim();
  const readings = [...FORMATS, 'M d yyyy', 'd M yyyy']
    .map((format) => DateTime.fromFormat(plain, format, { locale: 'en-US', zone: 'utc' }).toISODate())
    .filter((date) => date !== null);
  const [date, other] = new Set(readings);
  if (other) throw new Mistake(`"${text}" could be month first or day first. Write ${date} or ${other}.`);
  if (date) return date;
  const wrong = /\d{4}/.test(text) ? 'is not a date' : 'is not a date with a four-digit year';
  throw new Mistake(`"${text}" ${wrong}. Write it like 2026-12-25 or Dec 25, 2026.`);
}
