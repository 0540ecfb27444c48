import { relative } from 'node:path';
import type { RunResult } from '../result.js';

/** Never rounded up to 100%, which means all. */
export const percent = (share: number): string => `${Math.min(Math.round(1000 * share), share < 1 ? 999 : 1000) / 10}%`;
export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
export const inWords = (kind: string): string => kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll('_', ' ');
export const dollars = (cost: number): string => `$${cost.toFixed(cost > 0 && cost < 1 ? 4 : 2)}`;

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${Number((ms / 1000).toFixed(1))} s` : `${Number((ms / 60_000).toFixed(1))} min`;
}

export function sourceOf({ file }: RunResult): string {
  const near = relative('', file);
  return near.startsWith('..') ? file : near;
}
