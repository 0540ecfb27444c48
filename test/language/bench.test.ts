import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { dateFigures, verdictOf } from '../../bench/language/dates.js';

const FRIDAY = {
  source: 'own:1',
  text: 'friday please',
  phrase: 'friday',
  now: '2027-01-06T10:00',
  date: '2027-01-08',
};

function folderWith(dates: object[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-corpora-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = {
    dates,
    claims: [{ source: 'own:1', text: 'I have booked your appointment.', claim: true }],
    consent: [{ source: 'own:1', text: 'yes', consent: true }],
    names: [
      { source: 'own:1', name: 'Dana', part: 'first' },
      { source: 'own:2', name: 'Reyes', part: 'last' },
    ],
    human: [{ source: 'own:1', text: 'let me talk to a person', wantsHuman: true }],
    calls: [{ source: 'own:1', turns: [{ speaker: 'caller', text: 'a haircut please' }] }],
  };
  for (const [name, rows] of Object.entries(files)) {
    writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join('\n'));
  }
  return folder;
}

test.each([
  [{ kind: 'resolved', date: '2027-01-08' }, 'resolved'],
  [{ kind: 'range', from: '2027-01-08', to: '2027-01-08', before: '12:00' }, 'carried'],
  [{ kind: 'resolved', date: '2027-01-09' }, 'wrong'],
  [{ kind: 'range', from: '2027-01-09', to: '2027-01-09' }, 'wrong'],
  [{ kind: 'range', from: '2027-01-04', to: '2027-01-10' }, 'missed'],
  [{ kind: 'none' }, 'missed'],
] as const)('%o against the 8th is %s', (when, verdict) => {
  expect(verdictOf(when, { date: '2027-01-08' })).toBe(verdict);
});

test('a missing folder and a bad row are named', () => {
  expect(() => dateFigures(join(folderWith([]), 'absent'))).toThrow(/There is no folder/);
  expect(() => dateFigures(folderWith([FRIDAY, { ...FRIDAY, now: 'soon' }]))).toThrow(/dates.jsonl, line 2:.*now/s);
});

test.each([
  ['2027-01-08', 0, true],
  ['2027-01-09', 1, false],
])('with Friday labelled %s the command exits %i', { timeout: 60_000 }, (date, status, met) => {
  const args = ['--import', 'tsx', 'bench/language.ts', folderWith([{ ...FRIDAY, date }]), '--json'];
  const run = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(run.status).toBe(status);
  expect(JSON.parse(run.stdout)).toMatchObject({ met });
});
