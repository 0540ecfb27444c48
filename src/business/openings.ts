import type { Business, Provider, Service, Span } from './business.js';
import { DAY_MS, dateOf, instantOf, localAt, MINUTE_MS, minuteOf, weekdayOf } from './local-time.js';
import type { Busy, Wish } from './slot.js';

/** A start that one provider has free. */
export interface Opening {
  provider: string;
  minute: number;
  startMs: number;
}

export type TimeOfDay = Pick<Wish, 'time' | 'after' | 'before'>;

/** What stops a start, in the order it is checked. The furthest that any start got is the truest reason. */
export const OBSTACLES = ['closed', 'outside_hours', 'past', 'too_soon', 'taken'] as const;
export type Obstacle = (typeof OBSTACLES)[number];

export interface Diary {
  business: Business;
  service: Service;
  providers: Provider[];
  busy: Busy[];
  nowMs: number;
  excludedMs: Set<number>;
}

const MARK_MINUTES = 5;

/** How much of an opening span a start needs. The buffer may run past closing; the visit and its window may not. */
export function neededMinutes(service: Service): number {
  return Math.max(service.minutes, service.windowMinutes ?? 0);
}

export function workingSpans(business: Business, provider: Provider, day: number): Span[] {
  const date = dateOf(day);
  if (business.closed.includes(date) || provider.off.includes(date)) return [];
  return provider.hours[weekdayOf(day)] ?? [];
}

export function furthest(a: Obstacle, b: Obstacle): Obstacle {
  return OBSTACLES.indexOf(b) > OBSTACLES.indexOf(a) ? b : a;
}

/** One day's free starts, earliest first, each with the first provider who is free then. */
export function openingsOn(diary: Diary, day: number, when: TimeOfDay): { openings: Opening[]; obstacle: Obstacle } {
  const { business, service, nowMs } = diary;
  const earliestMs = nowMs + business.booking.noticeMinutes * MINUTE_MS;
  const blockedMs = (service.minutes + service.bufferMinutes) * MINUTE_MS;
  const nearby = diary.busy.filter(({ startMs, endMs }) => endMs > (day - 1) * DAY_MS && startMs < (day + 3) * DAY_MS);
  const byMinute = new Map<number, Opening>();
  let obstacle: Obstacle = 'closed';
  let anyStart = false;

  for (const provider of diary.providers) {
    const spans = workingSpans(business, provider, day);
    if (spans.length > 0) obstacle = furthest(obstacle, 'outside_hours');
    const busy = nearby.filter((stretch) => stretch.provider === provider.name);
    for (const minute of startsIn(diary, spans, when)) {
      anyStart = true;
      const startMs = instantOf(business.timezone, day, minute);
      if (startMs === undefined || byMinute.has(minute)) continue;
      if (startMs < earliestMs) {
        const overMs = when.time ? startMs : startMs + neededMinutes(service) * MINUTE_MS;
        obstacle = furthest(obstacle, overMs < nowMs ? 'past' : 'too_soon');
      } else if (
        diary.excludedMs.has(startMs) ||
        busy.some((stretch) => stretch.startMs < startMs + blockedMs && startMs < stretch.endMs)
      ) {
        obstacle = 'taken';
      } else {
        byMinute.set(minute, { provider: provider.name, minute, startMs });
      }
    }
  }
  if (!anyStart) obstacle = furthest(obstacle, obstacleAtTheDoor(diary, day, when));
  return { openings: [...byMinute.values()].sort((a, b) => a.minute - b.minute), obstacle };
}

/** A provider's day off must not be reported as the business being closed. */
function obstacleAtTheDoor(diary: Diary, day: number, when: TimeOfDay): Obstacle {
  const { business } = diary;
  const spans = workingSpans(business, { name: business.name, hours: business.hours, off: [] }, day);
  if (spans.length === 0) return 'closed';
  const time = when.time ? minuteOf(when.time) : undefined;
  const open =
    time === undefined
      ? startsIn(diary, spans, when).length > 0
      : spans.some(({ from, to }) => from <= time && time + neededMinutes(diary.service) <= to);
  if (!open) return 'outside_hours';
  return day < localAt(business.timezone, diary.nowMs).day ? 'past' : 'taken';
}

function startsIn({ business, service }: Diary, spans: Span[], when: TimeOfDay): number[] {
  const needed = neededMinutes(service);
  const step = service.windowMinutes ?? business.booking.everyMinutes;
  const time = when.time ? minuteOf(when.time) : undefined;
  const after = when.after ? minuteOf(when.after) : 0;
  const before = when.before ? minuteOf(when.before) : Number.POSITIVE_INFINITY;
  if (time !== undefined && (time < after || time >= before)) return [];
  const starts: number[] = [];
  for (const { from, to } of spans) {
    if (time === undefined) {
      for (let minute = from; minute + needed <= to; minute += step) {
        if (minute >= after && minute < before) starts.push(minute);
      }
    } else if (time >= from) {
      const onGrid = time - ((time - from) % step);
      // With arrival windows, an exact time means the window that holds it.
      const minute = service.windowMinutes ? onGrid : time;
      if (minute + needed <= to && (minute === onGrid || minute % MARK_MINUTES === 0)) starts.push(minute);
    }
  }
  return starts;
}
