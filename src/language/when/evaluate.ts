import { type Day, iso, type Moment, parseDay } from './calendar.js';
import { type DayChoice, type DayReading, readDays } from './days.js';
import type { DayTerm, Frame, Urgency } from './terms.js';
import { readTimes, type TimeChoice } from './times.js';
import type { RangeWhen, ResolvedWhen, When } from './types.js';

type Option = ResolvedWhen | RangeWhen;

export const isBareWeekday = (term: DayTerm | undefined): term is DayTerm & { weekday: number } =>
  term?.weekday !== undefined && !term.calendar && !term.date;

/** 1 to 5 for "monday to friday"; the week wraps. */
export function weekdaysBetween(first: number, last: number): number[] {
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, index) => ((first + index - 1) % 7) + 1).sort();
}

function boundedDays({ day, firstDay, lastDay }: Frame, moment: Moment): DayReading {
  const inner = day ? readDays(day.weekday && !day.span ? { ...day, which: 'every' } : day, moment).choices[0] : {};
  const [first, last] = [firstDay?.term, lastDay?.term];
  if (isBareWeekday(first) && isBareWeekday(last) && !first.which && !last.which) {
    const week = first.span ?? last.span ?? inner;
    return { choices: [{ from: week?.from, to: week?.to, weekdays: weekdaysBetween(first.weekday, last.weekday) }] };
  }
  // The week or month that was named places the bounds too: "next week, after tuesday".
  const placed = (term: DayTerm, other: DayTerm | undefined): DayTerm => {
    const month = term.calendar && term.calendar.month === undefined && other?.calendar;
    const inOrder = month && term.calendar && term.calendar.day < month.day === (term === first);
    return inOrder && term.calendar
      ? { ...term, calendar: { ...month, day: term.calendar.day } }
      : { span: day?.span, ...term };
  };
  const starts = first ? readDays(placed(first, last), moment) : { choices: [{}] as DayChoice[], why: undefined };
  let why = starts.why;
  const choices = starts.choices.flatMap((start) => {
    const from = firstDay?.exclusive
      ? (start.date ?? start.to ?? start.from)?.plus({ days: 1 })
      : (start.date ?? start.from);
    const ends = last ? readDays(placed(last, first), from ? { ...moment, near: from } : moment) : undefined;
    why ??= ends?.why;
    return (ends?.choices ?? [{}]).map((end: DayChoice): DayChoice => {
      const to = lastDay?.exclusive ? (end.date ?? end.from)?.minus({ days: 1 }) : (end.date ?? end.to);
      return { from: from ?? inner?.date ?? inner?.from, to: to ?? inner?.to, weekdays: inner?.weekdays };
    });
  });
  return { choices, why };
}

function clockText(minutes: number | undefined): string | undefined {
  const pad = (value: number): string => String(value).padStart(2, '0');
  return minutes === undefined ? undefined : `${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
}

function withoutBlanks<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}

function optionOf(days: DayChoice, times: TimeChoice, urgency: Urgency | undefined): Option {
  const text = (day: Day | undefined): string | undefined => day && iso(day);
  const [time, after, before] = [times.time, times.after, times.before].map(clockText);
  const isOpen = (days.from ?? days.to ?? days.weekdays ?? after ?? before) !== undefined;
  const soonest = urgency === 'urgent' || (urgency && !isOpen && !days.date && !time) ? true : undefined;
  if (!isOpen && (!soonest || (days.date && time)))
    return withoutBlanks({ kind: 'resolved', date: text(days.date), time });
  const [from, to] = [text(days.date ?? days.from), text(days.date ?? days.to)];
  return withoutBlanks({ kind: 'range', from, to, weekdays: days.weekdays, time, after, before, soonest });
}

/** What one wish comes to. */
export function evaluate(frame: Frame, moment: Moment): When {
  const times = readTimes(frame);
  let days: DayReading = { choices: [{}] };
  if (frame.firstDay || frame.lastDay) days = boundedDays(frame, moment);
  else if (frame.day) days = readDays(frame.day, moment);
  const nowMinutes = moment.now.hour * 60 + moment.now.minute;
  if (
    days.why === 'today-or-next' &&
    frame.day &&
    times.every(({ time, before }) => (time ?? before ?? Infinity) <= nowMinutes)
  ) {
    days = { choices: days.choices.slice(1) };
  }
  const options = days.choices.flatMap((day) => times.map((time) => optionOf(day, time, frame.soonest)));
  const timeDoubt = frame.clock?.orFromHour ? 'several' : 'no-am-pm';
  const why = days.why ?? (times.length > 1 ? timeDoubt : undefined);
  if (why) return { kind: 'ambiguous', why, options };
  return options[0] && Object.keys(options[0]).length > 1 ? options[0] : { kind: 'none' };
}

/** One range for two alternatives that touch: "today or tomorrow", "late morning or early afternoon". */
function joined(left: When, right: When): When | undefined {
  const asRange = (when: When): RangeWhen | undefined => {
    if (when.kind !== 'resolved') return when.kind === 'range' ? when : undefined;
    return { kind: 'range', from: when.date, to: when.date, time: when.time };
  };
  const [first, second] = [asRange(left), asRange(right)];
  if (!first || !second || first.time !== second.time || `${first.weekdays}` !== `${second.weekdays}`) return undefined;
  if (first.from === second.from && first.to === second.to) {
    const touches = first.before !== undefined && first.before === second.after;
    return touches ? withoutBlanks({ ...first, before: second.before }) : undefined;
  }
  const isNext = first.to !== undefined && iso(parseDay(first.to, 'to').plus({ days: 1 })) === second.from;
  return isNext && first.after === second.after && first.before === second.before
    ? withoutBlanks({ ...first, to: second.to })
    : undefined;
}

/** What a list of alternatives comes to. */
export function evaluateAll(frames: readonly Frame[], moment: Moment): When {
  const distinct = <T>(values: T[]): T[] => [
    ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
  ];
  const [first] = frames;
  const weekdays = frames.flatMap(({ day }) =>
    isBareWeekday(day) && (day.which ?? 'every') === 'every' ? [day.weekday] : [],
  );
  const differOnlyInWeekday = distinct(frames.map((frame) => [readTimes(frame), frame.day?.span?.from])).length === 1;
  if (first && weekdays.length === frames.length && new Set(weekdays).size > 1 && differOnlyInWeekday) {
    const span = { ...first.day?.span, weekdays: [...new Set(weekdays)].sort() };
    return evaluate({ ...first, day: { span } }, moment);
  }
  const whens = distinct(frames.map((frame) => evaluate(frame, moment)));
  if (whens.length <= 1) return whens[0] ?? { kind: 'none' };
  const whole = whens.slice(1).reduce<When | undefined>((left, right) => left && joined(left, right), whens[0]);
  if (whole) return whole;
  const options = whens.flatMap((when) =>
    when.kind === 'ambiguous' ? when.options : when.kind === 'none' ? [] : [when],
  );
  return { kind: 'ambiguous', why: 'several', options: distinct(options) };
}
