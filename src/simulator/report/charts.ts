/** Inline SVG, sized in percentages with the labels outside it, so that text keeps its size on a phone. */
import type { Rate } from '../summary.js';
import { html, type Markup } from './markup.js';

const BINS = 12;
const HISTOGRAM_HEIGHT = 96;

const along = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Each bar stands beside its figure, so a screen reader loses nothing. */
export function bar(share: number, tone: 'good' | 'bad', rest: 'track' | 'warn' | 'bad' = 'track'): Markup {
  return html`<svg class="bar" aria-hidden="true"><rect class="${rest}" width="100%" height="100%"/>
<rect class="${tone}" width="${along(share)}" height="100%"/></svg>`;
}

export function interval({ rate, low, high }: Rate): Markup {
  return html`<svg class="interval" aria-hidden="true"><rect class="track" y="6" width="100%" height="2"/>
<rect class="range" x="${along(low)}" y="3" width="${along(high - low)}" height="8" rx="4"/>
<circle class="mark" cx="${along(rate)}" cy="7" r="5"/></svg>`;
}

/** How many runs fall in each range, from nothing to the most. */
export function histogram(title: string, values: number[], label: (value: number) => string): Markup {
  const sorted = values.toSorted((a, b) => a - b);
  const most = sorted.at(-1) ?? 0;
  const counts = new Array<number>(BINS).fill(0);
  for (const value of sorted) {
    const bin = Math.min(BINS - 1, Math.floor((BINS * value) / (most || 1)));
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  const tallest = Math.max(...counts);
  const columns = counts.map((count, bin) => {
    const height = count && Math.max(2, Math.round((HISTOGRAM_HEIGHT * count) / tallest));
    const range = `${label((most * bin) / BINS)} to ${label((most * (bin + 1)) / BINS)}`;
    return html`<rect class="mark" x="${along((bin + 0.06) / BINS)}" width="${along(0.88 / BINS)}" rx="2"
y="${HISTOGRAM_HEIGHT - height}" height="${height}"><title>${range}: ${count}</title></rect>`;
  });
  const chart = html`<svg class="histogram" height="${HISTOGRAM_HEIGHT}" role="img" aria-label="Runs by ${title}">${columns}</svg>
<div class="axis"><span>0</span><span>${label(most / 2)}</span><span>${label(most)}</span></div>`;
  return html`<figure><figcaption><b>${title}</b> median ${label(sorted[sorted.length >> 1] ?? 0)}</figcaption>
${most > 0 ? chart : html`<p class="empty">None recorded</p>`}</figure>`;
}
