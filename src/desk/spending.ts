/** What the day's other calls have used of the ceilings, whichever server has them. */

import type { Clock } from '../actions/clock.js';
import type { Business } from '../business/business.js';
import { startOfDay } from '../business/local-time.js';
import { admissionRefused, type Spent } from '../call/guards.js';
import type { CallRecord } from '../call/record.js';
import type { Calls, Totals } from '../call/trace.js';

/** The sums cost more as the day goes on. */
const RECOUNT_AFTER_MS = 5000;
const SHARE_FOR_MS = 1000;
/** From this many calls in a day, a sum for each new call would hold up the live ones. */
const BUSY_DAY_CALLS = 1000;
const NEAR_A_CEILING = 0.9;
/** Of the day's calls. A flood on ten servers at once then still stops short of the ceiling. */
const LET_IN_ON_ONE_COUNT = 0.01;

interface Parts {
  business: Business;
  clock: Clock;
  calls: Calls;
}

export interface Spending {
  /** What had been used when this call came, or came back. */
  before(record: CallRecord): Promise<Spent>;
  /** A `Calls` whose saves also bring `spent` up to date, so that calls at the same time count each other. */
  recounting(first: CallRecord, spent: Spent): Calls;
}

interface Count {
  atMs: number;
  sinceMs: number;
  day: Promise<Totals>;
  /** How many arriving calls have been given it. */
  given: number;
}

/** What the sums hold for this call, if it is saved now. */
function shareOf({ usage, startedAtMs }: CallRecord, nowMs: number): Totals {
  return { calls: 1, ...usage, minutes: (nowMs - startedAtMs) / 60_000 };
}

function less(all: Totals, part: Totals): Totals {
  const rest = { ...all };
  for (const measure of Object.keys(all) as (keyof Totals)[]) rest[measure] -= part[measure];
  return rest;
}

/** Whether the calls of the last second could decide if the next is let in. */
function isClose({ limits }: Business, day: Totals): boolean {
  const measures = Object.keys(limits.day) as (keyof Totals)[];
  const near = measures.some((measure) => day[measure] >= NEAR_A_CEILING * limits.day[measure]);
  return near && !admissionRefused(limits, { day });
}

/** Calls share one count of the day, and each takes its own part out of it. */
export function watchSpending({ business, clock, calls }: Parts): Spending {
  let latest: Count | undefined;
  let busyDayMs: number | undefined;

  function recentCount(nowMs: number): Count {
    const mostGiven = LET_IN_ON_ONE_COUNT * business.limits.day.calls;
    if (latest && nowMs - latest.atMs < SHARE_FOR_MS && latest.given < mostGiven) return latest;
    const sinceMs = startOfDay(business.timezone, nowMs);
    latest = { atMs: nowMs, sinceMs, day: calls.totals({ sinceMs, exceptCallId: '' }), given: 0 };
    return latest;
  }

  async function dayBefore(record: CallRecord, sinceMs: number): Promise<Totals> {
    if (busyDayMs === sinceMs) {
      const nowMs = clock.nowMs();
      const count = recentCount(nowMs);
      count.given++;
      const day = less(await count.day, shareOf(record, nowMs));
      if (!isClose(business, day)) return day;
    }
    const day = await calls.totals({ sinceMs, exceptCallId: record.id });
    if (day.calls >= BUSY_DAY_CALLS) busyDayMs = sinceMs;
    return day;
  }

  return {
    async before(record) {
      const { id, from } = record;
      const sinceMs = startOfDay(business.timezone, clock.nowMs());
      const day = await dayBefore(record, sinceMs);
      const own = await calls.totals({ sinceMs, from: from ?? null, exceptCallId: id });
      return from ? { day, caller: own } : { day, withheld: own };
    },

    recounting(first, spent) {
      let countedAtMs = clock.nowMs();
      let saved = shareOf(first, countedAtMs);
      /** This call's part of a count: its last save before that was begun. */
      let own = { count: latest, share: saved };
      return {
        ...calls,
        async save(record) {
          const nowMs = clock.nowMs();
          if (own.count !== latest) own = { count: latest, share: saved };
          saved = shareOf(record, nowMs);
          await calls.save(record);
          if (record.status !== 'open' || nowMs - countedAtMs < RECOUNT_AFTER_MS) return;
          countedAtMs = nowMs;
          const count = recentCount(nowMs);
          if (own.count !== count) own = { count, share: saved };
          const [{ sinceMs, day }, { share }] = [count, own];
          const { id, from, startedAtMs } = record;
          const [all, same] = await Promise.all([day, calls.totals({ sinceMs, from: from ?? null, exceptCallId: id })]);
          Object.assign(spent, {
            day: startedAtMs < sinceMs ? all : less(all, share),
            [from ? 'caller' : 'withheld']: same,
          });
        },
      };
    },
  };
}
