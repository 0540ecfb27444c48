import { DateTime } from 'luxon';
import { z } from 'zod';
import { type RangeWhen, type ResolvedWhen, resolveWhen, type When } from '../../src/language/when.js';
import { bySource, readRows } from './corpus.js';
import { type Figure, figureOf, type Measure } from './figure.js';
import { spokenForm } from './spoken-form.js';

const DateRow = z
  .object({
    source: z.string(),
    text: z.string(),
    phrase: z.string(),
    now: z.iso.datetime({ local: true, offset: true }),
    date: z.iso.date().optional(),
    time: z.iso.time({ precision: -1 }).optional(),
    ambiguous: z.boolean().optional(),
  })
  .refine((row) => row.date ?? row.time, 'a row needs a date or a time');
type DateRow = z.infer<typeof DateRow>;
type Label = Pick<DateRow, 'date' | 'time'>;

/**
 * A row labels one span, not its whole sentence, so `carried` is right too: the label is the day or bound of a range
 * ("tomorrow morning", "after 11 am"), or every option has it and the doubt is about something else.
 */
export type Verdict = 'resolved' | 'carried' | 'asked' | 'wrong' | 'missed';

function carries(option: ResolvedWhen | RangeWhen, { date, time }: Label): boolean {
  const shift = (day: string | undefined, days: number): string | null | undefined =>
    day && DateTime.fromISO(day, { zone: 'utc' }).plus({ days }).toISODate();
  if (option.kind === 'resolved') return (!date || option.date === date) && (!time || option.time === time);
  const { from, to } = option;
  // "After the 28th" starts on the 29th. Only a range that is open at its other end may be a day off.
  const days = [from, to, to ? undefined : shift(from, -1), from ? undefined : shift(to, 1)];
  return (!date || days.includes(date)) && (!time || [option.time, option.after, option.before].includes(time));
}

export function verdictOf(when: When, label: Label): Verdict {
  if (when.kind === 'none') return 'missed';
  if (when.kind === 'ambiguous') {
    const holding = when.options.filter((option) => carries(option, label)).length;
    return holding === 0 ? 'missed' : holding === when.options.length ? 'carried' : 'asked';
  }
  if (carries(when, label)) return when.kind === 'resolved' ? 'resolved' : 'carried';
  const date = when.kind === 'resolved' ? when.date : when.from === when.to ? when.from : undefined;
  const differs = (said: string | undefined, meant: string | undefined): boolean =>
    Boolean(said && meant && said !== meant);
  return differs(date, label.date) || differs(when.time, label.time) ? 'wrong' : 'missed';
}

type Scored = DateRow & { input: string; when: When; verdict: Verdict };

function scored(rows: DateRow[], form: (row: DateRow) => string): Scored[] {
  return rows.map((row) => {
    const when = resolveWhen(form(row), { now: row.now, zone: 'UTC' });
    return { ...row, input: form(row), when, verdict: verdictOf(when, row) };
  });
}

const show = ({ input, now, date, time, when }: Scored): string =>
  `${input} | said ${now} | labelled ${[date, time].filter(Boolean).join(' ')} | got ${JSON.stringify(when)}`;
const among =
  (...verdicts: Verdict[]) =>
  ({ verdict }: Scored): boolean =>
    verdicts.includes(verdict);

export function dateFigures(folder: string): Figure[] {
  const rows = readRows(folder, 'dates.jsonl', DateRow);
  const clear = rows.filter(({ ambiguous }) => !ambiguous);
  const measured = (all: Scored[], measures: Measure<Scored>[]): Figure[] =>
    measures.flatMap((measure) => bySource(all).map(([source, some]) => figureOf(measure, source, some)));
  const right = { counts: among('resolved', 'carried'), show };
  const wrong = { counts: among('wrong'), isFault: true, show };
  return [
    ...measured(
      scored(clear, ({ text }) => text),
      [
        { name: 'Dates, utterance: right', ...right, targets: { all: { atLeast: 97 }, nlupp: { atLeast: 90 } } },
        { name: 'Dates, utterance: right and `resolved`', counts: among('resolved') },
        { name: 'Dates, utterance: silently wrong', ...wrong, targets: { all: { atMost: 0.5 } } },
      ],
    ),
    ...measured(
      scored(clear, ({ phrase }) => phrase),
      [
        { name: 'Dates, phrase alone: right', ...right },
        { name: 'Dates, phrase alone: right and `resolved`', counts: among('resolved') },
        { name: 'Dates, phrase alone: silently wrong', ...wrong },
      ],
    ),
    ...measured(
      scored(clear, ({ text }) => spokenForm(text)),
      [
        { name: 'Dates, recogniser style: right', ...right },
        { name: 'Dates, recogniser style: silently wrong', ...wrong },
      ],
    ),
    ...measured(
      scored(
        rows.filter(({ ambiguous }) => ambiguous),
        ({ text }) => text,
      ),
      [
        {
          name: 'Ambiguous dates: asked, or as labelled',
          counts: (row) => row.when.kind === 'ambiguous' || right.counts(row),
          show,
        },
        { name: 'Ambiguous dates: asked', counts: ({ when }) => when.kind === 'ambiguous' },
        { name: 'Ambiguous dates: resolved otherwise', ...wrong },
      ],
    ),
  ];
}
