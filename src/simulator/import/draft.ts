/** A scenario as it is written to a file, before any default is filled in. */
import { relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import type { Business } from '../../business/business.js';
import { loadBusinesses } from '../../business/load.js';
import { packageFile, SetupError } from '../../desk/settings.js';
import type { Moment, OwnWords } from '../scenario.js';

export type Draft = { id: string } & Record<string, unknown>;

export const SAMPLES = ['clinic', 'salon', 'plumber'];

/** A business, and what a scenario calls it. */
export interface Named {
  business: Business;
  name: string;
}

export const samplePath = (name: string): string => packageFile(`scenarios/businesses/${name}.yaml`);

/** `folder` is where the scenario will lie, since a path in it is read from there. */
export function namedBusiness(given: string, folder: string): Named {
  const sample = SAMPLES.find((name) => name === given.toLowerCase() || samplePath(name) === resolve(given));
  const [business, other] = loadBusinesses(sample ? samplePath(sample) : given);
  if (!business || other) throw new SetupError(`Name one business file, or one of: ${SAMPLES.join(', ')}.`);
  return { business, name: sample ?? `./${relative(folder, given)}`.replace('./../', '../') };
}

export const written = ({ date, time }: Moment): string => `${date} ${time}`;

/** The shortest busy time that rules out a start. */
export function busyAt({ date, time }: Moment): string {
  const end = Math.min(Number(time.slice(0, 2)) * 60 + Number(time.slice(3)) + 5, 24 * 60 - 1);
  return `${date} ${time}-${clockTime(end)}`;
}

export const clockTime = (minute: number): string =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');

/** In a scenario, a bar and square brackets are directions. A caller's words must stay words. */
export const asWords = (text: string): string =>
  text
    .replace(/[|[\]\p{Cc}\p{Bidi_Control}]/gu, ' ')
    .replace(/\s+/g, ' ')
    .trim();

export function addWords(says: OwnWords, kind: keyof OwnWords, text: string): void {
  says[kind] = [...(says[kind] ?? []), text];
}

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.values(value).every((each) => each === undefined);

export const yamlOf = (value: Draft | { scenarios: Draft[] }): string =>
  stringify(value, (_, each) => (isEmpty(each) ? undefined : each), { lineWidth: 0, aliasDuplicateObjects: false });
