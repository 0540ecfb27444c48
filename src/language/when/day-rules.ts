import { Info } from 'luxon';
import { type Day, dayAt, type Moment, monday, monthEnd, nthWeekday, onOrAfter } from './calendar.js';
import type { Slots } from './pattern.js';
import type { DayTerm, Meaning } from './terms.js';

export type Rule = readonly [pattern: string, build: (slots: Slots, moment: Moment) => Meaning | undefined];
type DayRule = readonly [pattern: string, build: (slots: Slots, moment: Moment) => DayTerm | undefined];
type Period = readonly [pattern: string, first: (slots: Slots, moment: Moment) => Day | undefined];

const weekday =
  (which?: DayTerm['which']): DayRule[1] =>
  (slots) => ({ weekday: slots.weekday, which });
const calendar: DayRule[1] = ({ day = 1, month, year }) => ({ calendar: { day, month, year } });
const fromToday =
  (days: number): DayRule[1] =>
  (_, { today }) => ({ date: today.plus({ days }) });
const fromNear =
  (days: number): DayRule[1] =>
  (_, { near }) =>
    near && { date: near.plus({ days }) };

export function shifted(day: Day, { count = 1, unitDays = 0, unitMonths = 0 }: Slots, sign = 1): Day {
  return day.plus({ days: sign * count * unitDays, months: sign * count * unitMonths });
}

const ahead: DayRule[1] = (slots, { today }) => ({ date: shifted(today, slots), loose: slots.unitDays !== 1 });

/** The next such month, this one included. */
function namedMonth({ month = 1, year }: Slots, { today }: Moment): Day {
  return dayAt(year ?? today.year + (month < today.month ? 1 : 0), month, 1);
}

/** Mondays. */
const WEEKS: Period[] = [
  ['this|the_current week|weeks', (_, { today }) => monday(today)],
  [
    'next|this_coming|the_coming|coming|the_upcoming|this_next week|weeks',
    (_, { today }) => monday(today).plus({ weeks: 1 }),
  ],
  ['the? week after next week?', (_, { today }) => monday(today).plus({ weeks: 2 })],
  ['last week', (_, { today }) => monday(today).minus({ weeks: 1 })],
  ['the? following_week|week_after|week_after_that', (_, { near, today }) => monday(near ?? today).plus({ weeks: 1 })],
  ['the_next_week', (_, { near, today }) => monday(near ?? today).plus({ weeks: 1 })],
  ['the week_before|previous_week', (_, { near }) => near && monday(near).minus({ weeks: 1 })],
  ['that|that_same|the_same|same week', (_, { near }) => near && monday(near)],
];

/** Firsts of the month. */
const MONTHS: Period[] = [
  ['this month', (_, { today }) => today.startOf('month')],
  ['the? next|following month', (_, { today }) => today.startOf('month').plus({ months: 1 })],
  ['the? month after next', (_, { today }) => today.startOf('month').plus({ months: 2 })],
  ['this|next? MONTH YEAR?', namedMonth],
];
const THE_WEEK: Period = ['the week', (_, { near, today }) => monday(near ?? today.plus({ days: 2 }))];
const THE_MONTH: Period = ['the month', (_, { near, today }) => (near ?? today).startOf('month')];
const THE_YEAR_END: Period = ['the|this year', (_, { today }) => dayAt(today.year, 12, 1)];
const NEW_YEAR: Period = ['next_year|the_new_year', (_, { today }) => dayAt(today.year + 1, 1, 1)];

const EARLY = 'early|earlier|beginning|start|first_part|first_half in|of?';
const MIDDLE = 'mid|middle in|of?';
const LATE = 'late|later|end|last_part|latter_part|second_half on? in|of?';

/** One rule for each period, with words before and after it. */
function within(
  periods: Period[],
  shape: string,
  build: (first: Day, slots: Slots, moment: Moment) => DayTerm | undefined,
): DayRule[] {
  return periods.map(([pattern, firstOf]) => [
    shape.replace('*', pattern),
    (slots, moment) => {
      const first = firstOf(slots, moment);
      return first && build(first, slots, moment);
    },
  ]);
}

const weekDays =
  (from: number, to: number) =>
  (first: Day): DayTerm => ({ span: { from: first.plus({ days: from - 1 }), to: first.plus({ days: to - 1 }) } });
const monthDays =
  (from: number, to: number) =>
  (month: Day): DayTerm => ({
    span: { from: month.set({ day: from }), to: month.set({ day: Math.min(to, monthEnd(month).day) }), month },
  });
const comingDays = (today: Day, to: Day): DayTerm => ({ span: { from: today, to } });

function weekOfMonth(month: Day, { nth = 1 }: Slots): DayTerm {
  const start = nth < 0 ? monthEnd(month).day - 6 : nth * 7 - 6;
  return monthDays(start, start + 6)(month);
}

function yearly(dayIn: (year: number) => Day): DayRule[1] {
  return (_, { today }) => ({ date: dayIn(today.year + (dayIn(today.year) < today ? 1 : 0)) });
}

const HOLIDAYS: DayRule[] = [
  ['christmas|xmas eve', yearly((year) => dayAt(year, 12, 24))],
  ['christmas|xmas day?', yearly((year) => dayAt(year, 12, 25))],
  ['boxing day', yearly((year) => dayAt(year, 12, 26))],
  ['new years|year eve', yearly((year) => dayAt(year, 12, 31))],
  ['new_years|new_years_day|new_year_day|the_first_of_the_year', yearly((year) => dayAt(year, 1, 1))],
  ['valentines day?', yearly((year) => dayAt(year, 2, 14))],
  ['independence day', yearly((year) => dayAt(year, 7, 4))],
  ['halloween', yearly((year) => dayAt(year, 10, 31))],
  ['memorial day', yearly((year) => nthWeekday(dayAt(year, 5, 1), 1, -1))],
  ['labor day', yearly((year) => nthWeekday(dayAt(year, 9, 1), 1, 1))],
  ['thanksgiving day?', yearly((year) => nthWeekday(dayAt(year, 11, 1), 4, 4))],
];

const ANY_MONTH = [...MONTHS, THE_MONTH];
const ANY_WEEK = [...WEEKS, THE_WEEK];

const RULES: DayRule[] = [
  ['today|todays', fromToday(0)],
  ['tomorrow|tomorrows|tmrw|tommorow|tomorow|tommorrow', fromToday(1)],
  ['the? day after tomorrow', fromToday(2)],
  ['yesterday|yesterdays', fromToday(-1)],
  ['the? day before yesterday', fromToday(-2)],
  [
    'the? next_day|following_day|day_after|day_after_that',
    (_, { near, today }) => ({ date: (near ?? today).plus({ days: 1 }) }),
  ],
  ['the day_before|day_before_that|previous_day', fromNear(-1)],
  ['that_day|same_day|that_date|same_date', fromNear(0)],
  ['same_day', fromToday(0)],
  ['COUNT UNIT later|after_that', (slots, { near }) => near && { date: shifted(near, slots) }],
  ['COUNT UNIT earlier|sooner|before_that', (slots, { near }) => near && { date: shifted(near, slots, -1) }],
  ['in about|around|like|exactly|another? COUNT UNIT time?', ahead],
  ['COUNT UNIT from_now|out|time', ahead],
  [
    'in about|like? COUNT or|to UPTO UNIT',
    (slots, { today }) => ({
      span: { from: shifted(today, slots), to: shifted(today, { ...slots, count: slots.upTo }) },
    }),
  ],
  ['COUNT UNIT ago', (slots, { today }) => ({ date: shifted(today, slots, -1) })],
  [
    'within|in_the_next|within_the_next|over_the_next|the_next COUNT UNIT',
    (slots, { today }) => comingDays(today, shifted(today, slots)),
  ],
  [
    'in a few UNIT',
    (slots, { today }) => ({
      span: { from: shifted(today, { ...slots, count: 2 }), to: shifted(today, { ...slots, count: 5 }) },
    }),
  ],
  [
    'within|in|over the_next? a? few|several UNIT',
    (slots, { today }) => comingDays(today, shifted(today, { ...slots, count: 4 })),
  ],
  ['within|in|over the next UNIT', (slots, { today }) => comingDays(today, shifted(today, slots))],

  ['WEEKDAYS', weekday('every')],
  ['WEEKDAY', weekday()],
  ['WEEKDAY the? CARDINALDAY', ({ weekday, day = 1 }) => ({ weekday, calendar: { day } })],
  ['this WEEKDAY', weekday('this')],
  ['this|the? coming|upcoming WEEKDAY', weekday('coming')],
  ['this? next WEEKDAY', weekday('next')],
  ['last|this_past WEEKDAY', weekday('last')],
  ['the? WEEKDAY after next', weekday('after-next')],
  ['WEEKDAY week', weekday('after-next')],
  ['tomorrow week', fromToday(8)],
  [
    'COUNT WEEKDAYS from now|today',
    ({ count = 1, weekday = 1 }, { today }) => ({
      date: onOrAfter(today.plus({ days: 1 }), weekday).plus({ weeks: count - 1 }),
    }),
  ],
  ['the? following WEEKDAY', weekday('following')],
  ['the WEEKDAY after that?', weekday('following')],
  ['not this coming? WEEKDAY but? the next|one_after|following that|one?', weekday('after-next')],
  ...Info.weekdays('long', { locale: 'en-US' }).map(
    (name, index): DayRule => [
      `not this coming? ${name} but? the? next|following ${name}`.toLowerCase(),
      () => ({ weekday: index + 1, which: 'after-next' }),
    ],
  ),
  ['any|every|a WEEKDAY', weekday('every')],

  ['the? MONTH the? DAY of? YEAR', calendar],
  ['the? MONTH the? DAY', calendar],
  ['the? DAY day? of? MONTH of? YEAR', calendar],
  ['the? DAY day? of? MONTH', calendar],
  ['YEAR MONTH DAY', calendar],
  ['YEAR DAY MONTH', calendar],
  ['MONTH the? DAY of? next year', (slots, moment) => calendar({ ...slots, year: moment.today.year + 1 }, moment)],
  ['the? ORDINAL', calendar],
  ...within([...MONTHS.slice(0, 3), THE_MONTH], 'the? ORDINAL day? of? *', ({ month, year }, { day = 1 }) => ({
    calendar: { day, month, year },
  })),
  ...within(ANY_MONTH, 'the? last day of|in *', (month) => ({ date: monthEnd(month) })),
  ...within(ANY_MONTH, 'the? NTH WEEKDAY of|in *', (month, { weekday: day = 1, nth = 1 }, { today }) => {
    const date = nthWeekday(month, day, nth);
    return { date: date < today ? nthWeekday(month.plus({ months: 1 }), day, nth) : date };
  }),

  ...within(WEEKS, '*', weekDays(1, 7)),
  ...within(ANY_WEEK, `the? ${EARLY} *`, weekDays(1, 3)),
  ...within(ANY_WEEK, `the? ${MIDDLE} *`, weekDays(2, 4)),
  ...within(ANY_WEEK, `the? ${LATE} *`, weekDays(4, 7)),
  [
    'later on? this|in_the week',
    (_, { today }) => ({
      span: { from: today.plus({ days: today.weekday < 7 ? 1 : 0 }), to: monday(today).plus({ days: 6 }) },
    }),
  ],
  ['this week or next week?', (_, { today }) => comingDays(today, monday(today).plus({ days: 13 }))],
  ['the? rest of the|this week', (_, { today }) => weekDays(1, 7)(monday(today))],
  ['midweek|mid_week', () => ({ span: { weekdays: [2, 3, 4] } })],
  ['weekday|weekdays|week_day|week_days|during_the_week', () => ({ span: { weekdays: [1, 2, 3, 4, 5] } })],
  ['weekend|weekends', () => ({ span: { weekdays: [6, 7] } })],
  ['this|this_coming weekend', (_, { today }) => weekDays(6, 7)(monday(today))],
  ['next weekend', (_, { today }) => weekDays(6, 7)(monday(today).plus({ weeks: 1 }))],
  ...within(MONTHS, '*', monthDays(1, 31)),
  ...within([...ANY_MONTH, NEW_YEAR], `the? ${EARLY} *`, monthDays(1, 10)),
  ...within(ANY_MONTH, `the? ${MIDDLE} *`, monthDays(11, 20)),
  ...within([...ANY_MONTH, THE_YEAR_END], `the? ${LATE} *`, monthDays(21, 31)),
  ...within(ANY_MONTH, 'the? NTH week of|in *', weekOfMonth),
  ['next_year|the_new_year', (_, { today }) => ({ span: { from: dayAt(today.year + 1, 1, 1) } })],
  ...HOLIDAYS,
];

/** Ways to name a day. The longest match wins, and of equals the first. */
export const DAY_RULES: Rule[] = RULES.map(([pattern, build]) => [
  pattern,
  (slots, moment) => {
    const day = build(slots, moment);
    return day && { day };
  },
]);
