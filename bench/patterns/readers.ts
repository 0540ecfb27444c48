/** Every function of `src/language` that reads text, found by looking, so that a new one is fuzzed and timed too. */
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../src/language/', import.meta.url));
const WHEN = { now: '2027-01-04T09:00:00', zone: 'America/Chicago' };
const BORN = { now: WHEN.now, country: 'US' };

/** The ways to call each function that takes more than the text. `other` is a second text. */
const ARGUMENTS: Record<string, (text: string, other: string) => unknown[][]> = {
  ...each(['readChoice', 'readCorrectedChoice', 'readKeyedChoice'], (text) => [[text, [1, 2, 3]]]),
  readName: (text) => [true, false].map((asked) => [text, { asked }]),
  readAddress: (text) => [true, false].map((asked) => [text, { asked }]),
  readPhone: (text) => [[text, 'US']],
  findPhones: (text) => [[text, 'GB']],
  sayPhone: (text) => [[text, 'US']],
  readBirthDate: (text) => [[text, BORN]],
  findBirthDate: (text) => [[text, BORN]],
  amendBirthDate: (text) => [['1984-03-09', text, BORN]],
  resolveWhen: (text) => [WHEN, { ...WHEN, near: '2027-02-01', expectTime: true }].map((context) => [text, context]),
  findWhens: (text) => [[text, WHEN]],
  readEmergency: (text) => ['clinic', 'plumber'].map((trade) => [text, { trade, phrases: ['lost a filling'] }]),
  readConsentTo: (text) => ['book', 'cancel'].map((action) => [action, text]),
  namesMonth: (text) => [[text, '2027-03-09']],
  isAgreement: (text) => [[text.split(' ')]],
  joinEmail: (text, other) => [[[other, text]]],
  holdsMessage: (text, other) => [[text, [other]]],
  withoutRepeated: (text, other) => [[text, [other]]],
  ...each(['nameWasSaid', 'addressWasSaid', 'emailWasSaid'], (text, other) => [
    [other, [text]],
    [text, [other]],
  ]),
  ...each(['sameName', 'sharesPart', 'isEcho', 'introduces', 'joinMessage'], (text, other) => [
    [other, text],
    [text, other],
  ]),
  withLastName: (text) => [['Dana', text]],
  amendName: (text) => [['Dana Reyes', text]],
  amendAddress: (text) => [['12 Birch Road, Chicago', text]],
  amendEmail: (text) => [['dana.reyes@gmail.com', text]],
};

/** These build patterns from the code's own words, or speak a value that has been validated. */
const NOT_READERS = new Set([
  ...['either', 'phrases', 'everyPhrase', 'matchesOf', 'saysOnly', 'around', 'leadUp', 'wordSet'],
  ...['readOnce', 'readOnceWith', 'forgetReadings', 'oncePer', 'sayDate', 'sayTime', 'sayBirthDate'],
]);

function each<Value>(names: string[], value: Value): Record<string, Value> {
  return Object.fromEntries(names.map((name) => [name, value]));
}

export type Reader = (text: string, other: string) => unknown[];

export async function loadReaders(): Promise<Map<string, Reader>> {
  const readers = new Map<string, Reader>();
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('.ts'))) {
    for (const [name, read] of Object.entries(await import(FOLDER + file))) {
      if (typeof read !== 'function' || NOT_READERS.has(name)) continue;
      if (read.length > 1 && !ARGUMENTS[name]) throw new Error(`Add ${name} to ARGUMENTS in bench/patterns/readers.ts`);
      const calls = ARGUMENTS[name] ?? ((text): unknown[][] => [[text]]);
      readers.set(name, (text, other) => calls(text, other).map((args) => read(...args)));
    }
  }
  return readers;
}

/** The words and phrases that the rules are written in, commonest first. Only such words reach far into a rule. */
export function ruleWords(): string[] {
  const counts = new Map<string, number>();
  for (const file of readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).sort()) {
    if (!file.endsWith('.ts')) continue;
    const code = readFileSync(FOLDER + file, 'utf8').replace(/^\s*(?:\/\/|\/?\*|import ).*$/gm, '');
    for (const [literal] of code.matchAll(/'[^'\n]*'|`[^`]*`/g)) {
      for (const [phrase] of literal.replace(/\\+\w|\$\{\w+\}/g, '|').matchAll(/[a-z]+(?: [a-z]+){0,2}/g)) {
        for (const words of new Set([phrase, ...phrase.split(' ')])) counts.set(words, (counts.get(words) ?? 0) + 1);
      }
    }
  }
  return [...counts].sort(([, a], [, b]) => b - a).map(([words]) => words);
}

/** What patterns count, split at or skip, and what text seldom holds. */
export const MARKS = [
  ...' \t\n.,;:!?-_\'"@/\\$#*+%&()[]<>{}|=019aA',
  ...['. ', ', ', '- ', '1 ', '1,', '1.', '1:', '1-', '1/', 'a ', 'a.', 'a-', 'a@', 'A. ', 'A-', "a'", '$1', '+1'],
  ...['1st ', '31st ', '12:30 ', '1984 ', '99999 ', '2/30 ', '0 ', 'Dr. ', 'Ab ', '’', '—', '…', 'é', '\u0301', 'ﷺ'],
  ...['\u0000', '\u200b', '\ud83d', '😀', '٣', 'İ', 'constructor ', '__proto__ ', 'toString ', 'valueOf '],
];
