import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

/** The folder or one of its rows can't be used. */
export class CorpusError extends Error {}

/** The rows of one JSON Lines file. `source` is cut down to its prefix, the name of the corpus. */
export function readRows<Row extends { source: string }>(folder: string, name: string, schema: z.ZodType<Row>): Row[] {
  if (!existsSync(folder)) throw new CorpusError(`There is no folder ${folder}`);
  const path = join(folder, name);
  if (!existsSync(path)) throw new CorpusError(`There is no file ${path}`);
  const rows = readFileSync(path, 'utf8')
    .split('\n')
    .flatMap((line, index) => {
      if (line.trim() === '') return [];
      try {
        const row = schema.parse(JSON.parse(line));
        return [{ ...row, source: row.source.split(':')[0] }];
      } catch (error) {
        const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
        throw new CorpusError(`${path}, line ${index + 1}: ${reason}`);
      }
    });
  if (rows.length === 0) throw new CorpusError(`${path} has no rows`);
  return rows;
}

/** All the rows, then those of each source if there are several. */
export function bySource<Row extends { source: string }>(rows: Row[]): [source: string, rows: Row[]][] {
  const sources = [...new Set(rows.map(({ source }) => source))].sort();
  const each = sources.map((name): [string, Row[]] => [name, rows.filter(({ source }) => source === name)]);
  return [['all', rows], ...(sources.length > 1 ? each : [])];
}
