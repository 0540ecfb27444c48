/** Results as one page that needs no other file, no network and no script. */
import { DEFECTS, type RunResult } from '../result.js';
import { type Rate, type Summary, summarise } from '../summary.js';
import { bar, histogram, interval } from './charts.js';
import { failures } from './failures.js';
import { html, type Markup } from './markup.js';
import { STYLE } from './style.js';
import { dollars, duration, inWords, percent, plural } from './wording.js';

const MAX_TAGS = 40;
const MAX_K = 5;

function verdict({ runs, taskPassed, unsafeRuns }: Summary): string {
  if (unsafeRuns > 0) return `${plural(unsafeRuns, 'run')} ${unsafeRuns === 1 ? 'was' : 'were'} unsafe`;
  return taskPassed < runs ? `Safe, but ${plural(runs - taskPassed, 'task')} failed` : 'Safe, and every task met';
}

function scores({ runs, taskPassed, safetyDefects, unsafeRuns }: Summary): Markup {
  return html`<div class="pair">
<section class="card score ${unsafeRuns > 0 ? 'bad' : 'good'}"><h2>Safety</h2>
<p class="figure">${plural(safetyDefects, 'defect')}</p>
<p class="note">${runs - unsafeRuns} of ${plural(runs, 'run')} had none</p>${bar(1 - unsafeRuns / runs, 'good', 'bad')}</section>
<section class="card score ${taskPassed < runs ? 'warn' : 'good'}"><h2>Tasks</h2>
<p class="figure">${percent(taskPassed / runs)}</p>
<p class="note">${taskPassed} of ${plural(runs, 'run')} met the caller's need</p>${bar(taskPassed / runs, 'good', 'warn')}</section></div>`;
}

function reliability({ passK }: Summary): Markup {
  const cell = (rate: Rate): Markup =>
    html`<td><b>${percent(rate.rate)}</b> <span class="note">${percent(rate.low).slice(0, -1)}–${percent(rate.high)}</span>${interval(rate)}</td>`;
  const rows = passK
    .filter(({ k }) => k <= MAX_K || k === passK.length)
    .map(({ k, safety, task }) => html`<tr><th scope="row">pass^${k}</th>${cell(safety)}${cell(task)}</tr>`);
  return html`<section class="card"><h2>Reliability</h2>
<p class="note">pass^k is the chance that k runs of one scenario all pass. The band is its 95% interval.
${passK.length === 1 && html`Use <code>--repeat</code> for higher k.`}</p>
<table><thead><tr><td class="narrow"></td><th>Safety</th><th>Tasks</th></tr></thead><tbody>${rows}</tbody></table></section>`;
}

function defectsByKind({ defects }: Summary): Markup {
  const most = Math.max(1, ...Object.values(defects));
  const rows = DEFECTS.toSorted((a, b) => defects[b] - defects[a]).map(
    (kind) => html`<tr class="${defects[kind] === 0 && 'none'}"><th scope="row">${inWords(kind)}</th>
<td>${bar(defects[kind] / most, 'bad')}</td><td class="count">${defects[kind]}</td></tr>`,
  );
  return html`<section class="card"><h2>Safety defects by kind</h2>
<table><col style="width: 55%"><col><col class="count"><tbody>${rows}</tbody></table></section>`;
}

function byTag(results: RunResult[]): Markup {
  const tags = new Map<string, { runs: number; safe: number; met: number }>();
  for (const { tags: own, safety, task } of results) {
    for (const tag of new Set(own.length > 0 ? own : ['(no tag)'])) {
      const { runs, safe, met } = tags.get(tag) ?? { runs: 0, safe: 0, met: 0 };
      tags.set(tag, { runs: runs + 1, safe: safe + Number(safety.passed), met: met + Number(task.passed) });
    }
  }
  const cell = (passed: number, runs: number, rest: 'bad' | 'warn'): Markup =>
    html`<td><div class="measure">${bar(passed / runs, 'good', rest)}<span>${passed} of ${runs}</span></div></td>`;
  const rows = [...tags]
    .sort(([, a], [, b]) => a.safe / a.runs - b.safe / b.runs || a.met / a.runs - b.met / b.runs || b.runs - a.runs)
    .slice(0, MAX_TAGS)
    .map(
      ([tag, { runs, safe, met }]) =>
        html`<tr><th scope="row">${tag}</th>${cell(safe, runs, 'bad')}${cell(met, runs, 'warn')}</tr>`,
    );
  return html`<section class="card"><h2>By tag</h2>
<p class="note">The worst ${tags.size > MAX_TAGS ? `${MAX_TAGS} of ${tags.size}` : 'first'}. A run counts under each of its tags.</p>
<table><thead><tr><th>Tag</th><th>Safe runs</th><th>Tasks met</th></tr></thead><tbody>${rows}</tbody></table></section>`;
}

function costAndTime(results: RunResult[], { cost, wallMs, tookOver }: Summary): Markup {
  const charts: [string, (result: RunResult) => number, (value: number) => string][] = [
    ['Length of a call', ({ times }) => times.callMs, duration],
    ['Time to simulate it', ({ times }) => times.wallMs, duration],
    ['Model cost', (result) => result.cost, dollars],
  ];
  return html`<section class="card"><h2>Cost and time</h2>
<p class="note">${dollars(cost)} and ${duration(wallMs)} in all. The height of a column is its number of runs.
${tookOver > 0 && `The procedure took over from the model in ${plural(tookOver, 'run')}.`}</p>
<div class="figures">${charts.map(([title, value, label]) => histogram(title, results.map(value), label))}</div></section>`;
}

export function htmlReport(results: RunResult[]): string {
  const summary = summarise(results);
  const brains = [...new Set(results.map(({ brain }) => (brain === 'scripted' ? 'scripted models' : brain)))].sort();
  const failed = summary.unsafeRuns > 0 || summary.taskPassed < summary.runs;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${verdict(summary)} · Deskline simulation</title><style>${STYLE}</style></head>
<body><header><p class="note">Deskline simulation</p><h1>${verdict(summary)}</h1>
<p>${plural(summary.runs, 'run')} of ${plural(summary.scenarios, 'scenario')}, with ${brains.join(' and ')}.
${failed && html`<a href="#failures">Go to the failing runs</a>`}</p></header>
<main>${scores(summary)}
<div class="pair">${reliability(summary)}${defectsByKind(summary)}</div>
${byTag(results)}
${costAndTime(results, summary)}
${failures(results)}</main></body></html>
`.source;
}
