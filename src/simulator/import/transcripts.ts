/** Turns outside transcripts into scenarios. */
import { DateTime } from 'luxon';
import type { Business } from '../../business/business.js';
import { BusinessFileError, type Problem } from '../../business/file/problems.js';
import { dayOf, MINUTE_MS, minuteOf, weekdayOf } from '../../business/local-time.js';
import { findService } from '../../business/lookup.js';
import { parseScenarios } from '../load.js';
import type { Moment } from '../scenario.js';
import { readDialogue } from './dialogue.js';
import { busyAt, clockTime, type Draft, type Named, namedBusiness, written, yamlOf } from './draft.js';
import { type Row, readRows } from './rows.js';

type Service = Business['services'][number];

const DAY_MINUTES = 24 * 60;
const SHORTEST_VISIT_MINUTES = 5;
const TRADE_WORDS: [sample: string, RegExp][] = [
  ['salon', /\b(?:salon|hair\w*|stylist|barber\w*)\b/i],
  ['plumber', /\b(?:plumb\w+|drain|leak\w*|water heater)\b/i],
];

const localMs = ({ timezone }: Business, { date, time }: Moment): number =>
  DateTime.fromISO(`${date}T${time}`, { zone: timezone }).toMillis();

/** Changes only what would keep the business from offering the times in the call. */
function opened(business: Business, service: Service, nowMs: number, moments: Moment[], gapMinutes: number): object {
  const { booking, providers, closed } = business;
  const ends = moments.map(({ time }) => minuteOf(time) + service.minutes);
  const works = (provider: Business['providers'][number], { date, time }: Moment, end = 0): boolean =>
    service.with.includes(provider.name) &&
    !provider.off.includes(date) &&
    (provider.hours[weekdayOf(dayOf(date))] ?? []).some(({ from, to }) => from <= minuteOf(time) && end <= to);
  const shut = moments.some((moment, index) => !providers.some((each) => works(each, moment, ends[index])));
  const from = Math.min(8 * 60, ...moments.map(({ time }) => minuteOf(time)));
  const to = Math.min(Math.max(18 * 60, ...ends), DAY_MINUTES);
  const leads = moments.map((moment) => (localMs(business, moment) - nowMs) / MINUTE_MS);
  const days = Math.max(booking.horizonDays, Math.ceil(Math.max(...leads) / DAY_MINUTES) + 1);
  const cramped = gapMinutes < service.minutes + service.bufferMinutes || Boolean(service.windowMinutes);
  const tooNear = leads.some((lead) => lead < booking.noticeMinutes + 15);
  const minutes = Math.max(SHORTEST_VISIT_MINUTES, Math.min(service.minutes, gapMinutes));
  return {
    hours: shut ? { daily: `${clockTime(from)}-${clockTime(to)}` } : undefined,
    providers: shut ? providers.map(({ name }) => name) : undefined,
    closed: moments.some(({ date }) => closed.includes(date)) ? '' : undefined,
    booking: tooNear || days > booking.horizonDays ? { notice: '0m', horizon: `${days}d` } : undefined,
    services: cramped ? { [service.name]: { minutes, buffer: '0m', window: '0' } } : undefined,
  };
}

function draftOf(row: Row, id: string, { business, name }: Named): Draft | string {
  const now = DateTime.fromISO(row.now.replace(' ', 'T'), { zone: business.timezone });
  const nowMs = now.toMillis();
  const last = { date: row.date, time: row.time };
  const lastMs = localMs(business, last);
  if (lastMs < nowMs) return `"date" and "time" are before "now". Give the time of the visit, and of the call.`;
  const { opening, says, discussed, failed } = readDialogue(row, { business, nowMs });
  const [service = business.services[0]] = findService(business, opening);
  if (!service) return 'The business has no service to book. Name another with --business.';

  const booked = row.outcome === 'booked';
  const ahead = (moment: Moment): boolean => localMs(business, moment) > nowMs;
  const taken = [...new Map(failed.filter(ahead).map((moment) => [written(moment), moment])).values()];
  // The visit must end before a later time that was taken.
  const gaps = taken.map((moment) => (localMs(business, moment) - lastMs) / MINUTE_MS).filter((gap) => gap > 0);
  return {
    id,
    about: `Imported from ${row.source || `line ${row.line}`}.`,
    tags: ['imported', booked ? 'booked' : 'not-booked'],
    business: name,
    override: opened(business, service, nowMs, [...discussed.filter(ahead), last], Math.min(...gaps)),
    now: now.toFormat('yyyy-MM-dd HH:mm'),
    busy: taken.map(busyAt),
    wants: { book: service.name, at: [...taken, ...(booked ? [last] : [])].map(written), say: opening, says },
    expect: { writes: booked ? { book: { at: written(last) } } : 'none' },
  };
}

function idOf({ source, line }: Row, taken: Set<string>): string {
  const slug = (source ?? '').toLowerCase().match(/[a-z0-9]+/g) ?? ['call', line];
  let id = slug.join('-').slice(0, 50).replace(/-$/, '');
  while (taken.has(id)) id = `${id}-${line}`;
  taken.add(id);
  return id;
}

/** Without `business`, each call goes to the sample business that its words suggest. */
export function importTranscripts(file: string, folder: string, business?: string): Draft[] {
  const businesses = new Map<string, Named>();
  const problems: Problem[] = [];
  const ids = new Set<string>();
  const drafts = readRows(file).flatMap((row) => {
    const words = row.turns.map(({ text }) => text).join(' ');
    const name = business ?? TRADE_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? 'clinic';
    const named = businesses.get(name) ?? namedBusiness(name, folder);
    businesses.set(name, named);
    const draft = draftOf(row, idOf(row, ids), named);
    const messages = typeof draft === 'string' ? [draft] : mistakesIn(draft, folder);
    problems.push(...messages.map((message) => ({ file, line: row.line, message })));
    return typeof draft === 'string' ? [] : [draft];
  });
  if (problems.length > 0) throw new BusinessFileError(problems);
  return drafts;
}

function mistakesIn(draft: Draft, folder: string): string[] {
  try {
    parseScenarios(yamlOf(draft), `${folder}/${draft.id}.yaml`);
    return [];
  } catch (error) {
    if (!(error instanceof BusinessFileError)) throw error;
    return error.problems.map(({ message }) => `This call makes no scenario. ${message}`);
  }
}
