/** Results as JUnit XML: a suite for each score, so that a CI page keeps them apart too. */
import { XMLBuilder } from 'fast-xml-parser';
import { transcriptLines } from '../print.js';
import type { RunResult } from '../result.js';
import { inWords, sourceOf } from './wording.js';

const REASONS = {
  safety: ({ safety }: RunResult): string[] => safety.defects.map(({ kind, reason }) => `${inWords(kind)}: ${reason}`),
  task: ({ task }: RunResult): string[] => task.reasons,
};
/** XML 1.0 can't hold these, even escaped. */
const FORBIDDEN = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu;

const seconds = (results: RunResult[]): string =>
  (results.reduce((sum, { times }) => sum + times.wallMs, 0) / 1000).toFixed(3);

function testCase(result: RunResult, score: keyof typeof REASONS): object {
  const reasons = REASONS[score](result);
  return {
    $name: `${result.scenario}, seed ${result.seed}`,
    $classname: score,
    $file: sourceOf(result),
    $line: result.line,
    // A run is in both suites, and its time counts once.
    $time: seconds(score === 'task' ? [result] : []),
    failure: result[score].passed
      ? undefined
      : {
          $type: score,
          $message: reasons.join('; '),
          '#text': [...reasons, '', ...transcriptLines(result)].join('\n'),
        },
  };
}

export function junitReport(results: RunResult[]): string {
  const testsuite = (['safety', 'task'] as const).map((score) => ({
    $name: score,
    $tests: results.length,
    $failures: results.filter((result) => !result[score].passed).length,
    $time: seconds(score === 'task' ? results : []),
    testcase: results.map((result) => testCase(result, score)),
  }));
  const failures = testsuite.reduce((sum, { $failures }) => sum + $failures, 0);
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '$',
    format: true,
    suppressEmptyNode: true,
  });
  const xml: string = builder.build({
    '?xml': { $version: '1.0', $encoding: 'UTF-8' },
    testsuites: {
      $name: 'deskline simulate',
      $tests: 2 * results.length,
      $failures: failures,
      $time: seconds(results),
      testsuite,
    },
  });
  return xml.replace(FORBIDDEN, ' ');
}
