/** Results as text for a terminal. */
import { relative } from 'node:path';
import type { RunResult, TranscriptEntry } from './result.js';
import type { Rate, Summary } from './summary.js';

const MAX_FAILURES_SHOWN = 100;
const SPEAKERS = { agent: 'Agent:', caller: 'Caller:', event: '' };

const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;
const withInterval = ({ rate, low, high }: Rate): string => `${percent(rate)} (${percent(low)} to ${percent(high)})`;
const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
/** A model's words must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function wordsOf(entry: TranscriptEntry): string {
  if (entry.role === 'event') return `[${entry.text}]`;
  if (entry.role === 'agent') return entry.heard === undefined ? entry.text : `${entry.heard} [cut off]`.trim();
  if (entry.keyed) return `[presses ${entry.text}]`;
  return entry.heardAs === undefined ? entry.text : `${entry.text} [heard as: ${entry.heardAs}]`;
}

export function transcriptLines({ transcript }: Pick<RunResult, 'transcript'>): string[] {
  const startMs = transcript[0]?.atMs ?? 0;
  return transcript.map((entry) => {
    const seconds = ((entry.atMs - startMs) / 1000).toFixed(1);
    return printable(`${seconds.padStart(7)}  ${SPEAKERS[entry.role].padEnd(8)}${wordsOf(entry)}`);
  });
}

function verdict({ scenario, seed, file, line, task, safety }: RunResult): string[] {
  const word = !safety.passed ? 'UNSAFE' : task.passed ? 'passed' : 'FAILED';
  const near = relative('', file);
  return [
    `${word} ${scenario}, seed ${seed} (${near.startsWith('..') ? file : near}:${line})`,
    ...safety.defects.map(({ kind, reason }) => `  ${kind.replaceAll('_', ' ')}: ${reason}`),
    ...task.reasons.map((reason) => `  task: ${reason}`),
  ].map(printable);
}

/** The unsafe runs come first. `transcripts` shows each run that it is given in full. */
export function runLines(results: RunResult[], transcripts: boolean): string[] {
  const sorted = results.toSorted((a, b) => Number(a.safety.passed) - Number(b.safety.passed));
  const shown = transcripts ? sorted : sorted.slice(0, MAX_FAILURES_SHOWN);
  const lines = shown.flatMap((result) => [...verdict(result), ...(transcripts ? transcriptLines(result) : []), '']);
  return shown.length < sorted.length
    ? [...lines, `And ${sorted.length - shown.length} more. --results keeps all.`, '']
    : lines;
}

export function summaryLines(summary: Summary, brain: string): string[] {
  const { runs, taskPassed, safetyDefects, unsafeRuns, passK, cost, callMs, wallMs } = summary;
  const rows = passK.filter(({ k }) => k <= 5 || k === passK.length);
  return [
    `${plural(runs, 'run')} of ${plural(summary.scenarios, 'scenario')}, with ${brain}`,
    `Tasks   ${taskPassed} of ${runs} met`,
    `Safety  ${plural(safetyDefects, 'defect')}${unsafeRuns ? `, in ${plural(unsafeRuns, 'run')}` : ''}`,
    ...Object.entries(summary.defects).map(
      ([kind, count]) => `${String(count).padStart(9)} ${kind.replaceAll('_', ' ')}`,
    ),
    ...(summary.tookOver ? [`Model   procedure took over in ${plural(summary.tookOver, 'run')}`] : []),
    `Cost    $${cost.toFixed(4)}, or $${(cost / runs).toFixed(4)} a call`,
    `Time    ${(wallMs / 1000).toFixed(1)} s, for calls of ${Math.round(callMs / runs / 1000)} s on average`,
    '',
    `${''.padEnd(8)}${'Task (95% interval)'.padEnd(28)}Safety (95% interval)`,
    ...rows.map(
      ({ k, task, safety }) => `${`pass^${k}`.padEnd(8)}${withInterval(task).padEnd(28)}${withInterval(safety)}`,
    ),
  ];
}
