import { dayAt, type Moment } from './calendar.js';
import type { Rule } from './day-rules.js';
import type { Meaning, Part } from './terms.js';

const part = (after: number | undefined, before: number | undefined, hours?: Part['hours']): Part => ({
  after: after === undefined ? undefined : after * 60,
  before: before === undefined ? undefined : before * 60,
  hours,
});

const MORNING = part(undefined, 12, [1, 13]);
const AFTERNOON = part(12, 17, [12, 24]);
const EVENING = part(17, undefined, [13, 25]);
const NIGHT = part(17, undefined, [17, 29]);

const PARTS: [string, Part][] = [
  ['morning|mornings|in_the_am|before_lunch|before_lunchtime', MORNING],
  ['afternoon|afternoons|in_the_pm', AFTERNOON],
  ['evening|evenings', EVENING],
  ['night|nights', NIGHT],
  ['early in_the? morning|mornings', part(undefined, 10, MORNING.hours)],
  [
    'first_thing|before_work|before_school|bright_and_early|early_in_the_day|start_of_the_day',
    part(undefined, 10, MORNING.hours),
  ],
  ['mid_morning|midmorning|middle_of_the_morning', part(9.5, 11.5, MORNING.hours)],
  ['late|later in_the? morning|mornings', part(10, 12, MORNING.hours)],
  ['early|earlier in_the? afternoon|afternoons', part(12, 15, AFTERNOON.hours)],
  ['mid_afternoon|midafternoon|middle_of_the_afternoon', part(14, 16, AFTERNOON.hours)],
  ['late|later in_the? afternoon|afternoons', part(15, 18, AFTERNOON.hours)],
  ['early in_the? evening|evenings', part(17, 19, EVENING.hours)],
  ['lunchtime|lunch_time|lunch_hour|lunch_break|middle_of_the_day', part(12, 14, [11, 23])],
  ['at|around|over|during lunch', part(12, 14, [11, 23])],
  ['after lunch|lunchtime', part(13, undefined, AFTERNOON.hours)],
  ['after school', part(15, undefined, AFTERNOON.hours)],
  ['after work|i_get_off|i_finish_work|i_get_off_work', part(17, undefined, AFTERNOON.hours)],
  ['end_of_the_day|end_of_day|late_in_the_day|later_in_the_day|last_thing', part(15, undefined, AFTERNOON.hours)],
];

function later({ now }: Moment, minutes: number): Meaning {
  const { year, month, day, hour, minute } = now.plus({ minutes });
  return { day: { date: dayAt(year, month, day) }, clock: { hour, minute, half: '24h' } };
}

const today =
  (named: Part): Rule[1] =>
  (_, moment) => ({ day: { date: moment.today }, part: named });

const SOONEST = [
  'asap|a_s_a_p|soonest|earliest|any_day|right_away|straight_away|immediately',
  'as soon|early|quickly|quick|fast as',
  'first|next available|opening|availability|free|open',
  'the? sooner the better',
  'sometime|something|anything|in|pretty|really soon',
  'whatever you_have|youve_got|you_got|is_available|is_open|is_first',
];

/** Parts of the day, times counted from now, and ways to say "as soon as you can". */
export const TIME_RULES: Rule[] = [
  ...PARTS.map(([pattern, named]): Rule => [pattern, () => ({ part: named })]),
  ['this morning|mornings', today(MORNING)],
  ['this afternoon|afternoons', today(AFTERNOON)],
  ['this evening|evenings', today(EVENING)],
  ['tonight|tonights|tonite', today(NIGHT)],
  ['last night', (_, moment) => ({ day: { date: moment.today.minus({ days: 1 }) }, part: NIGHT })],
  ...(
    [
      ['COUNT minutes|minute|mins|min', 1, 0],
      ['COUNT hours|hour|hrs', 60, 0],
      ['COUNT hours|hour and a half', 60, 30],
      ['COUNT and a half hours', 60, 30],
      ['a? half an? hour', 0, 30],
    ] as const
  ).flatMap(([length, unitMinutes, extraMinutes]) =>
    [`in about|around|like? ${length}`, `${length} from now`].map(
      (pattern): Rule => [pattern, ({ count = 0 }, moment) => later(moment, count * unitMinutes + extraMinutes)],
    ),
  ),
  ...SOONEST.map((pattern): Rule => [pattern, () => ({ soonest: 'urgent' })]),
  ['whenever|anytime|any_time', () => ({ soonest: 'indifferent' })],
];
