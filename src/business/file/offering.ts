import type { Provider, Service, WeeklyHours } from '../business.js';
import { neededMinutes } from '../openings.js';
import { readDaysOff } from './days-off.js';
import { type Field, foldKey } from './field.js';
import { duration, oneOf } from './values.js';
import { readWeeklyHours } from './weekly-hours.js';

const DEFAULT_SERVICE_MINUTES = 30;
const length = duration('minutes', [5, 1440]);
export const readBuffer = duration('minutes', [0, 480]);
export const readWindow = duration('minutes', [0, 720]);

export interface ServiceDefaults {
  bufferMinutes: number;
  windowMinutes: number;
}

/** A business that names nobody has one diary, under its own name. */
export function readProviders(field: Field, businessName: string, hours: WeeklyHours): Provider[] {
  const providers = namedItems(field).map(({ name, details }): Provider => {
    const keys = details?.keys(['name', 'hours', 'off']);
    return {
      name,
      hours: keys && keys.hours.kind !== 'empty' ? readWeeklyHours(keys.hours) : hours,
      off: keys ? readDaysOff(keys.off) : [],
    };
  });
  return providers.length > 0 ? providers : [{ name: businessName, hours, off: [] }];
}

export function readServices(field: Field, providers: Provider[], defaults: ServiceDefaults): Service[] {
  const everyone = providers.map(({ name }) => name);
  return namedItems(field).map(({ name, at, details }): Service => {
    const keys =
      details?.kind === 'text' ? undefined : details?.keys(['minutes', 'name', 'also', 'with', 'buffer', 'window']);
    const named = (keys?.with.commaList() ?? []).flatMap((item) => item.read(oneOf(everyone)) ?? []);
    const windowMinutes = keys?.window.read(readWindow) ?? defaults.windowMinutes;
    const service = {
      name,
      minutes: (keys?.minutes ?? details)?.read(length) ?? DEFAULT_SERVICE_MINUTES,
      also: (keys?.also.commaList() ?? []).flatMap((item) => item.text() ?? []),
      with: named.length > 0 ? [...new Set(named)] : everyone,
      bufferMinutes: keys?.buffer.read(readBuffer) ?? defaults.bufferMinutes,
      ...(windowMinutes > 0 ? { windowMinutes } : {}),
    };
    checkFit(at, service, providers);
    return service;
  });
}

function checkFit(field: Field, service: Service, providers: Provider[]): void {
  const spans = providers.filter(({ name }) => service.with.includes(name)).flatMap(({ hours }) => hours.flat());
  const longest = Math.max(0, ...spans.map(({ from, to }) => to - from));
  // When nobody has any hours, that has been reported already.
  if (longest >= neededMinutes(service) || providers.every(({ hours }) => hours.flat().length === 0)) return;
  field.complain(
    `"${service.name}" needs ${neededMinutes(service)} minutes, but the longest opening span for it is ${longest}. ` +
      'Shorten it, or lengthen the hours.',
  );
}

interface NamedItem {
  name: string;
  at: Field;
  details?: Field;
}

/** Accepts `[A, B]`, `{ A: details }`, `[{ A: details }]` and `[{ name: A, ...details }]`. */
function namedItems(field: Field): NamedItem[] {
  const items = field.commaList().flatMap((item): NamedItem[] => {
    const named = (name: string | undefined, details?: Field): NamedItem[] =>
      name ? [{ name, at: item, details }] : [];
    if (item.kind !== 'map') return named(item.text());
    const entries = item.entries('');
    const name = entries.find(({ key }) => foldKey(key) === 'name');
    if (name) return named(name.required('...').text(), item);
    return entries.map((entry) => ({ name: entry.key, at: entry, details: entry }));
  });
  const seen = new Set<string>();
  for (const { name, at } of items) {
    if (seen.has(foldKey(name))) at.complain(`"${name}" is listed twice. Remove or rename one.`);
    seen.add(foldKey(name));
  }
  return items;
}
