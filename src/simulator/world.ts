/** Everything outside the agent in one run: the clock, the diary, the carrier and the staff inbox. */
import type { Args } from '../actions/action.js';
import type { Customer } from '../actions/providers.js';
import type { WriteProvider } from '../actions/receipt.js';
import type { Business } from '../business/business.js';
import { isoAt, MINUTE_MS } from '../business/local-time.js';
import { openMessenger } from '../providers/messenger.js';
import { type BusinessStore, openStore, type Store } from '../store/store.js';
import { type SimulatedClock, simulatedClock } from './clock.js';
import { timeTaken } from './file/people.js';
import { Providers } from './providers.js';
import type { ProviderState, TranscriptEntry } from './result.js';
import type { BusyTime, KnownCustomer, Scenario } from './scenario.js';

export interface World {
  readonly scenario: Scenario;
  readonly seed: number;
  /** The scenario's business under an id of this run's own. Operations must carry this id and `callId`. */
  readonly business: Business;
  readonly callId: string;
  readonly clock: SimulatedClock;
  /** The real store, in memory. Its calendar has the scenario's faults. */
  readonly store: BusinessStore;
  /** The real messenger, on a carrier that has the scenario's faults and sends nothing. */
  readonly messenger: WriteProvider;
  readonly providers: Providers;
  /** The line appends to it. */
  readonly transcript: TranscriptEntry[];
  /** What went wrong in the background. */
  readonly errors: string[];
  /** Reads the providers' state, and gives the database back. */
  close(): Promise<ProviderState>;
}

/** Migrating a database costs more than a call, so runs take turns in one, each as a business of its own. */
interface Lease {
  store: Store;
  time: { clock: SimulatedClock };
  runs: number;
}

const RUNS_PER_DATABASE = 100;
const idle: Lease[] = [];

async function lease(clock: SimulatedClock): Promise<Lease> {
  const time = { clock };
  const own = idle.pop() ?? {
    time,
    runs: 0,
    store: await openStore(':memory:', {
      nowMs: () => time.clock.nowMs(),
      after: (...timer) => time.clock.after(...timer),
    }),
  };
  own.time.clock = clock;
  own.runs++;
  return own;
}

/** Fills the diary through the calendar's own writes, and returns the customers with their ids. */
async function fillDiary({ customers, busy }: Scenario, business: Business, store: BusinessStore): Promise<Customer[]> {
  const iso = (ms: number): string => isoAt(business.timezone, ms);
  let operations = 0;
  async function perform(callId: string, tool: string, args: Args): Promise<string | undefined> {
    const reply = await store.calendar.perform({
      id: `before-${++operations}`,
      businessId: business.id,
      callId,
      tool,
      args,
    });
    if (reply.status !== 'success') throw new Error(`The scenario's diary can't be set up: ${reply.reason}`);
    return reply.providerId;
  }
  function slot(service: string, { provider, startMs, endMs }: BusyTime): Args {
    const { minutes, windowMinutes } = business.services.find(({ name }) => name === service) ?? {};
    const [start, end] = [iso(startMs), iso(minutes ? startMs + minutes * MINUTE_MS : endMs)];
    const arriveBy = windowMinutes ? iso(startMs + windowMinutes * MINUTE_MS) : undefined;
    return { service, provider, start, end, blockedUntil: iso(endMs), arriveBy };
  }
  async function enrol({ bookings, ...person }: KnownCustomer, index: number): Promise<Customer[]> {
    const callId = `before-${index}`;
    const slots = bookings.map((booked) => slot(booked.service, timeTaken(business, booked)));
    // The calendar makes a customer only with a booking, so one who has none came long ago.
    const longAgo = { provider: callId, startMs: Date.UTC(2000, 0), endMs: Date.UTC(2000, 0, 2) };
    for (const each of slots.length > 0 ? slots : [slot('', longAgo)]) {
      await perform(callId, 'book_appointment', { ...each, service: each.service || 'visit', ...person });
    }
    return store.customers.find({ callId });
  }
  for (const time of busy) await perform('busy', 'book_appointment', { ...slot('other work', time), name: 'Busy' });
  return (await Promise.all(customers.map(enrol))).flat();
}

export async function openWorld(scenario: Scenario, seed: number): Promise<World> {
  const clock = simulatedClock(scenario.nowMs);
  const database = await lease(clock);
  const business = { ...scenario.business, id: `${scenario.business.id}-${database.runs}` };
  const callId = `simulated-${database.runs}`;
  const real = database.store.forBusiness(business.id);
  const known = await fillDiary(scenario, business, real);
  const providers = new Providers(scenario.faults, clock);
  const errors: string[] = [];
  const onError = (error: unknown): void => void errors.push(String(error));
  return {
    ...{ scenario, seed, business, callId, clock, providers, errors },
    store: { ...real, calendar: providers.calendar(real.calendar) },
    messenger: providers.messenger((sms) => openMessenger({ business, store: real, sms, onError })),
    transcript: [],
    async close() {
      const appointments: ProviderState['appointments'] = [];
      for (const { id, name } of [...known, ...(await real.customers.find({ callId }))]) {
        appointments.push(...(await real.calendar.upcoming(id, scenario.nowMs)).map((each) => ({ ...each, name })));
      }
      const tasks = (await real.inbox.open()).map(({ key, kind, summary, details }) => ({
        key,
        kind,
        summary,
        details,
      }));
      if (database.runs < RUNS_PER_DATABASE) idle.push(database);
      else await database.store.close();
      return { ...providers.state, appointments, tasks };
    },
  };
}
