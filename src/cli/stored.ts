import type { Command } from 'commander';
import { DateTime } from 'luxon';
import { systemClock } from '../desk/clock.js';
import { readSettings } from '../desk/settings.js';
import type { Store } from '../store/store.js';

/** What could move a terminal's cursor, or reverse the text around it. */
const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Runs a command on the database that is already there. */
export async function withStore(work: (store: Store) => Promise<void>): Promise<void> {
  const { databaseUrl } = readSettings(process.env, { typed: true });
  const { openStore } = await import('../store/store.js');
  const store = await openStore(databaseUrl, systemClock(), { create: false });
  try {
    await work(store);
  } finally {
    await store.close();
  }
}

/** Callers' words are in these lines, so none may carry a control character. */
export function print(command: Command, lines: string[]): void {
  command.configureOutput().writeOut?.(lines.map((line) => `${line.replace(CONTROL, ' ').trimEnd()}\n`).join(''));
}

/** JSON Lines. Control characters are escaped, so a program still reads back exactly what was stored. */
export function printJson(command: Command, values: unknown[]): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = values.map((value) => JSON.stringify(value).replace(CONTROL, escaped));
  print(command, lines);
}

/** Lines up rows under their headings. */
export function table(headings: string[], rows: string[][]): string[] {
  const all = [headings, ...rows];
  const widths = headings.map((_, column) =>
    all.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return all.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
}

/** In this machine's zone, which it names. */
export const moment = (ms: number): string => DateTime.fromMillis(ms).toFormat('yyyy-MM-dd HH:mm ZZZZ');

export const dollars = (cost: number): string => `$${cost.toFixed(4)}`;
