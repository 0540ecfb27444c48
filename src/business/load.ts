import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Business } from './business.js';
import { MAX_FILE_BYTES } from './file/field.js';
import { BusinessFileError, type Problem } from './file/problems.js';
import { parseWithLines } from './parse.js';

/** Loads one business file, or every .yaml and .yml file in a folder, in the order of their names. */
export function loadBusinesses(path: string): Business[] {
  const businesses: Business[] = [];
  const problems: Problem[] = [];
  const owners = { id: new Map<string, string>(), phone: new Map<string, string>() };
  for (const file of filesAt(path)) {
    try {
      const { business, lines } = parseWithLines(readText(file), file);
      for (const key of ['id', 'phone'] as const) {
        const owner = owners[key].get(business[key]);
        const message = `The ${key} "${business[key]}" is also used by ${owner}. Give each business its own "${key}".`;
        if (owner) problems.push({ file, line: lines[key], message });
        else owners[key].set(business[key], file);
      }
      businesses.push(business);
    } catch (error) {
      if (!(error instanceof BusinessFileError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new BusinessFileError(problems);
  return businesses;
}

function filesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw refusal(path, 'There is no such file or folder. Check the path.');
  if (!stats.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => /\.ya?ml$/i.test(name) && !name.startsWith('.'));
  if (names.length === 0) throw refusal(path, 'This folder has no .yaml or .yml file. Add one for each business.');
  return names.sort().map((name) => join(path, name));
}

function readText(file: string): string {
  if (statSync(file).size > MAX_FILE_BYTES) {
    throw refusal(file, `The file is over ${MAX_FILE_BYTES / 1024} KB. Shorten it.`);
  }
  return new TextDecoder().decode(readFileSync(file));
}

function refusal(file: string, message: string): BusinessFileError {
  return new BusinessFileError([{ file, line: 1, message }]);
}
