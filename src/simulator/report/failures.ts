import type { RunResult, TranscriptEntry } from '../result.js';
import { html, type Markup } from './markup.js';
import { inWords, plural, sourceOf } from './wording.js';

const MAX_SHOWN = 200;
const MAX_OPEN = 3;

function wordsOf(entry: TranscriptEntry): Markup {
  if (entry.role === 'event') return html`${entry.text}`;
  if (entry.role === 'agent') {
    const { text, heard } = entry;
    return heard === undefined ? html`${text}` : html`${heard}<s>${text.slice(heard.length)}</s><small>Cut off</small>`;
  }
  if (entry.keyed) return html`Presses <kbd>${entry.text}</kbd>`;
  const misheard = entry.heardAs !== undefined && entry.heardAs !== entry.text;
  return html`${entry.text}${misheard && html`<small>Heard as: ${entry.heardAs || 'nothing'}</small>`}`;
}

function transcript({ transcript: entries }: RunResult): Markup {
  const startMs = entries[0]?.atMs ?? 0;
  const rows = entries.map((entry) => {
    const seconds = Math.floor((entry.atMs - startMs) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    const speaker = entry.role === 'event' ? '' : inWords(entry.role);
    return html`<li class="${entry.role}"><span class="who"><time>${time}</time> ${speaker}</span><p dir="auto">${wordsOf(entry)}</p></li>`;
  });
  return html`<ol class="transcript">${rows}</ol>`;
}

function failure(result: RunResult, index: number): Markup {
  const { scenario, seed, line, brain, task, safety } = result;
  return html`<details class="card"${index < MAX_OPEN && html` open`}><summary><b>${scenario}</b>
${!safety.passed && html`<span class="badge bad">Unsafe</span>`}
${!task.passed && html`<span class="badge warn">Task failed</span>`}</summary>
<p class="note">Seed ${seed} · ${brain} · ${sourceOf(result)}:${line}</p>
<ul class="reasons">${safety.defects.map(({ kind, reason }) => html`<li class="bad"><b>${inWords(kind)}.</b> ${reason}</li>`)}
${task.reasons.map((reason) => html`<li class="warn"><b>Task.</b> ${reason}</li>`)}</ul>
${transcript(result)}</details>`;
}

/** The unsafe runs come first. */
export function failures(results: RunResult[]): Markup {
  const failing = results
    .filter(({ task, safety }) => !task.passed || !safety.passed)
    .sort((a, b) => Number(a.safety.passed) - Number(b.safety.passed));
  const more = failing.length - MAX_SHOWN;
  return html`<section id="failures"><h2>Failing runs</h2>
${failing.length === 0 && html`<p class="card note">None. Every run was safe and met its task.</p>`}
${failing.slice(0, MAX_SHOWN).map(failure)}
${more > 0 && html`<p class="note">And ${plural(more, 'more run')}. <code>--results</code> keeps all.</p>`}</section>`;
}
