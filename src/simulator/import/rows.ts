/** Reads a file of outside transcripts, one JSON object a line. */
import { readFileSync, statSync } from 'node:fs';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { BusinessFileError, type Problem } from '../../business/file/problems.js';

const MAX_BYTES = 20 * 1024 * 1024;
const MAX_ROWS = 2000;
const MAX_TURNS = 200;
const MAX_TURN_CHARS = 2000;
const MAX_PROBLEMS = 20;

const matching = (pattern: RegExp, mend: string): z.ZodString => z.string(mend).trim().regex(pattern, mend);
const exists = (text: string): boolean => DateTime.fromISO(text.slice(0, 10)).isValid;
const word = <const Word extends string>(...words: Word[]): z.ZodType<Word> => {
  const mend = `must be ${words.map((each) => `"${each}"`).join(' or ')}`;
  return z.string(mend).trim().toLowerCase().pipe(z.enum(words, mend));
};

const NOW = 'must be when the call began, like "2027-01-04T09:00:00"';
const DATE = 'must be the day that was booked or last tried, like "2027-01-12"';
const TURNS = `must be a list of 1 to ${MAX_TURNS} turns, like [{"speaker": "caller", "text": "Hello"}]`;
const TEXT = `must be text of up to ${MAX_TURN_CHARS} characters`;

const turnSchema = z.object(
  { speaker: word('caller', 'agent'), text: z.string(TEXT).max(MAX_TURN_CHARS, TEXT) },
  'must be an object with "speaker" and "text"',
);

const rowSchema = z.object(
  {
    source: z.coerce.string().max(200, 'must have up to 200 characters').nullish(),
    now: matching(/^\d{4}-\d\d-\d\d[T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/, NOW).refine(
      exists,
      NOW,
    ),
    date: matching(/^\d{4}-\d\d-\d\d$/, DATE).refine(exists, DATE),
    time: matching(/^([01]?\d|2[0-3]):[0-5]\d(:00)?$/, 'must be on the 24-hour clock, like "14:30"').transform((time) =>
      time.replace(/^(\d):/, '0$1:').slice(0, 5),
    ),
    outcome: word('booked', 'not_booked'),
    turns: z
      .array(turnSchema, TURNS)
      .max(MAX_TURNS, TURNS)
      .refine((turns) => turns.some(({ speaker, text }) => speaker === 'caller' && text.trim()), {
        error: 'must hold some words from the caller',
      }),
  },
  'must be one JSON object, with "now", "date", "time", "outcome" and "turns"',
);

export type Row = z.infer<typeof rowSchema> & { line: number };

function readRow(text: string, line: number): Row | string {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return 'This line is not JSON. Put each call on one line, as one JSON object, in UTF-8.';
  }
  const { data, error } = rowSchema.safeParse(value);
  if (data) return { ...data, line };
  const mends = error.issues.map(
    ({ path, message }) => `${path.length > 0 ? `"${z.core.toDotPath(path)}"` : 'A line'} ${message}.`,
  );
  return [...new Set(mends)].slice(0, 5).join(' ');
}

/** Throws a `BusinessFileError` with the first problems. No row is imported unless all can be. */
export function readRows(file: string): Row[] {
  const refuse = (message: string): never => {
    throw new BusinessFileError([{ file, line: 1, message }]);
  };
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return refuse('There is no such file. Check the path.');
  if (stats.size > MAX_BYTES) refuse(`The file is over ${MAX_BYTES / 2 ** 20} MB. Split it.`);
  const lines = new TextDecoder()
    .decode(readFileSync(file))
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text }) => text.trim());
  if (lines.length === 0) refuse('The file has no calls. Add one JSON object a line.');
  if (lines.length > MAX_ROWS) refuse(`The file has over ${MAX_ROWS} lines. Split it.`);
  const problems: Problem[] = [];
  const rows = lines.flatMap(({ text, line }) => {
    const row = readRow(text, line);
    if (typeof row !== 'string') return [row];
    problems.push({ file, line, message: row });
    return [];
  });
  if (problems.length > 0) throw new BusinessFileError(problems.slice(0, MAX_PROBLEMS));
  return rows;
}
