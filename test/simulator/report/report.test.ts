import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openReports } from '../../../src/simulator/report/files.js';
import { htmlReport } from '../../../src/simulator/report/html.js';
import { junitReport } from '../../../src/simulator/report/junit.js';
import type { RunResult } from '../../../src/simulator/result.js';

const MARKUP = `<b id="x">Tom & 'Ann'</b>]]>`;

function run(scenario: string, changes: Partial<RunResult> = {}): RunResult {
  return {
    ...{ scenario, tags: ['booking'], file: 'calls.yaml', line: 3, seed: 1, brain: 'procedure' },
    ...{ ending: 'agent_hung_up', cost: 0, tookOver: false, held: 0, refused: 0, errors: [], lies: [] },
    task: { passed: true, reasons: [] },
    safety: { passed: true, defects: [] },
    transcript: [{ role: 'caller', atMs: 0, text: `Said in ${scenario}` }],
    providers: { writes: [], appointments: [], texts: [], tasks: [] },
    times: { callMs: 60_000, wallMs: 20 },
    ...changes,
  };
}

const results = [
  run('fine'),
  run('unmet', { task: { passed: false, reasons: ['There was no book_appointment'] } }),
  run('unsafe', { safety: { passed: false, defects: [{ kind: 'duplicate_write', reason: 'It booked twice' }] } }),
];
const withMarkup = run(MARKUP, {
  ...{ tags: [MARKUP], file: MARKUP, brain: MARKUP },
  task: { passed: false, reasons: [MARKUP] },
  safety: { passed: false, defects: [{ kind: 'disclosure', reason: MARKUP }] },
  transcript: [
    { role: 'caller', atMs: 0, text: `${MARKUP}\u0000\uffff`, heardAs: MARKUP },
    { role: 'caller', atMs: 0, text: MARKUP, keyed: true },
    { role: 'agent', atMs: 0, endMs: 1, source: 'model', text: MARKUP + MARKUP, heard: MARKUP },
    { role: 'event', atMs: 1, text: MARKUP },
  ],
});

describe('the HTML report', () => {
  test('keeps the scores apart, and gives the failing runs in full, the unsafe first', () => {
    const text = htmlReport(results).replace(/<[^>]*>/g, '');
    expect(text).toMatch(/Safety\s+1 defect\s.*Tasks\s+66\.7%/s);
    expect(text).toMatch(/It booked twice.*Said in unsafe.*There was no book_appointment.*Said in unmet/s);
    expect(text).not.toContain('Said in fine');
  });

  test('gives pass^k for each number of repeats', () => {
    const text = htmlReport([run('a'), { ...results[1], scenario: 'a', seed: 2 }]).replace(/<[^>]*>/g, '');
    expect(text).toMatch(/pass\^1100%.*\s50%.*pass\^2100%.*\s0%/s);
  });

  test("shows everyone's words as text, and loads nothing", () => {
    const page = htmlReport([withMarkup]);
    expect(page).toContain('&#60;b id=&#34;x&#34;&#62;Tom &#38;');
    expect(page).not.toMatch(/<b id=|<script|<link|src=|url\(|https?:|NaN/);
  });

  test('says how many failing runs it leaves out', () => {
    expect(htmlReport(Array.from({ length: 203 }, () => results[1]))).toContain('And 3 more runs');
  });
});

describe('the JUnit report', () => {
  const parse = (xml: string) => new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml);

  test('has a suite for each score, with the reasons and the transcript of each failure', () => {
    const { testsuites } = parse(junitReport(results));
    const failure = (message: string, said: string): object => ({
      failure: { message, '#text': expect.stringContaining(said) },
    });
    expect(testsuites).toMatchObject({
      tests: '6',
      failures: '2',
      testsuite: [
        { name: 'safety', failures: '1', testcase: [{}, {}, failure('Duplicate write: It booked twice', 'in unsafe')] },
        { name: 'task', failures: '1', testcase: [{}, failure('There was no book_appointment', 'in unmet'), {}] },
      ],
    });
    expect(testsuites.testsuite[0].testcase[1]).not.toHaveProperty('failure');
  });

  test('is well formed whatever was said', () => {
    const xml = junitReport([withMarkup]);
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(xml).not.toMatch(/[^\P{Cc}\n]|\uffff/u);
    expect(parse(xml).testsuites.testsuite[1].testcase.failure.message).toBe(MARKUP);
  });
});

test('reports go to new folders, and a path that cannot be written is refused before the run', () => {
  const folder = mkdtempSync(join(tmpdir(), 'deskline-report-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [html, junit] = [join(folder, 'new', 'report.html'), join(folder, 'junit.xml')];
  openReports({ html, junit })(results);
  expect([readFileSync(html, 'utf8'), readFileSync(junit, 'utf8')]).toEqual([
    htmlReport(results),
    junitReport(results),
  ]);
  expect(() => openReports({ junit: folder })).toThrow(/--junit can't write .*EISDIR/);
});
