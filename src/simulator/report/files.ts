import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SetupError } from '../../desk/settings.js';
import type { RunResult } from '../result.js';
import { htmlReport } from './html.js';
import { junitReport } from './junit.js';

const FORMATS = { html: htmlReport, junit: junitReport };
type Format = keyof typeof FORMATS;

/** Tries each file now, so that a bad path doesn't waste a long run. The result writes the reports. */
export function openReports(paths: Partial<Record<Format, string>>): (results: RunResult[]) => void {
  const writers = (Object.keys(FORMATS) as Format[]).flatMap((format) => {
    const path = paths[format];
    if (path === undefined) return [];
    try {
      mkdirSync(dirname(path), { recursive: true });
      closeSync(openSync(path, 'a'));
    } catch (error) {
      throw new SetupError(`--${format} can't write ${path}: ${(error as Error).message}. Name another file.`);
    }
    return [(results: RunResult[]): void => writeFileSync(path, FORMATS[format](results))];
  });
  return (results) => {
    for (const write of writers) write(results);
  };
}
