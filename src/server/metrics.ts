/** Prometheus metrics. Every label's values are fixed by the code or the tools, never by a caller or a model. */
import { LRUCache } from 'lru-cache';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { lines } from '../../prompts/en.js';
import { TIMED_OUT, within } from '../actions/clock.js';
import { type EventObserver, observeEvents } from '../store/event-observers.js';
import { countUnsettled } from '../store/unsettled.js';
import type { Readiness } from './readiness.js';
import type { Switchboard } from './switchboard.js';

const COUNT_WAIT_MS = 2000;
const DELAY_BUCKETS_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 8, 15];
/** "One moment" is no reply, and counting it would hide every delay longer than its own. */
const HOLDING_LINES = new Set<string>([lines.holding, lines.stillWorking]);

export interface Metrics {
  contentType: string;
  read(): Promise<string>;
}

export function openMetrics(
  board: Switchboard,
  readiness: () => Promise<Readiness>,
  unstoredTasks: () => number,
): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  observeEvents(board.database, countEvents(registry));
  observeEvents(board.database, timeReplies(registry, board));
  const measure = levels(registry, board, readiness, unstoredTasks);
  return { contentType: registry.contentType, read: () => measure().then(() => registry.metrics()) };
}

function countEvents(registry: Registry): EventObserver {
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `deskline_${name}_total`, help, labelNames, registers: [registry] });
  const calls = counter('calls', 'Calls that arrived.', 'channel');
  const endings = counter('call_endings', 'Calls that ended. One that is cut off and resumed ends twice.', 'status');
  const handoffs = counter('handoffs', 'Handoff rules that fired.', 'rule');
  const actions = counter('actions', 'Writes that reached each state.', 'tool', 'state');
  const held = counter('held_sentences', "A model's sentences that the speech gate held back.");
  const failures = counter('failures', 'Failures within a call.', 'part');
  // A series that first appears at 1 shows no increase, and would raise no alert.
  for (const part of ['brain', 'voice', 'tool', 'store', 'core']) failures.inc({ part }, 0);
  const cost = counter('cost_dollars', 'What models cost, by the price table.');
  return (_callId, event) => {
    switch (event.type) {
      case 'started':
        return calls.inc({ channel: event.channel });
      case 'ended':
        return endings.inc({ status: event.status });
      case 'handoff':
        return handoffs.inc({ rule: event.rule });
      case 'action':
        return actions.inc({ tool: event.tool, state: event.state });
      case 'held':
        return held.inc();
      case 'failure':
        return failures.inc({ part: event.part });
      case 'usage':
        // The counts come from the model's server, and a counter throws on a bad one.
        if (event.cost && event.cost > 0 && Number.isFinite(event.cost)) cost.inc(event.cost);
    }
  };
}

function timeReplies(registry: Registry, { clock, capacity }: Switchboard): EventObserver {
  const delay = new Histogram({
    name: 'deskline_reply_delay_seconds',
    help: "From a turn's final words to the first sentence of the reply, without recognition or synthesis.",
    buckets: DELAY_BUCKETS_SECONDS,
    registers: [registry],
  });
  const heardAtMs = new LRUCache<string, number>({ max: 2 * capacity.maxCalls });
  return (callId, event) => {
    if (event.type === 'heard') heardAtMs.set(callId, clock.nowMs());
    else if (event.type === 'ended' || event.type === 'resumed') heardAtMs.delete(callId);
    else if (event.type === 'said' && !HOLDING_LINES.has(event.text)) {
      const sinceMs = heardAtMs.get(callId);
      heardAtMs.delete(callId);
      if (sinceMs !== undefined) delay.observe((clock.nowMs() - sinceMs) / 1000);
    }
  };
}

/** The gauges, which are read when they are asked for. */
function levels(
  registry: Registry,
  board: Switchboard,
  readiness: () => Promise<Readiness>,
  unstoredTasks: () => number,
): () => Promise<void> {
  const { capacity, clock, database, desks } = board;
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `deskline_${name}`, help, labelNames, registers: [registry] });
  const live = gauge('calls_live', 'Calls that have a socket to this server.');
  const offered = gauge('calls_connecting', 'Calls that were offered a socket and have not connected.');
  const ready = gauge('ready', 'Whether each check of /readyz passes.', 'check');
  const emergencies = gauge('open_emergencies', 'Open emergency tasks, in the whole database.', 'acknowledged');
  const unknown = gauge('unknown_outcomes', 'Writes whose outcome is unknown, in the whole database.');
  // Until it has been counted, a zero would say that all is well.
  unknown.remove();
  const unstored = gauge('unstored_tasks', 'Tasks that wait in memory for the database, and that a stop would lose.');
  gauge('calls_max', 'The most calls that this server takes at once.').set(capacity.maxCalls);
  const businessIds = desks.map(({ business }) => business.id);

  return async () => {
    const checks = await readiness();
    for (const [check, passes] of Object.entries(checks)) ready.set({ check }, Number(passes));
    const counted = checks.database
      ? await within(clock, COUNT_WAIT_MS, countUnsettled(database.read, businessIds)).catch(() => undefined)
      : undefined;
    // When they can't be counted the last counts stand, so that an outage clears no alert about an open emergency.
    if (counted && counted !== TIMED_OUT) {
      emergencies.set({ acknowledged: 'true' }, counted.emergencies.acknowledged);
      emergencies.set({ acknowledged: 'false' }, counted.emergencies.unacknowledged);
      unknown.set(counted.unknownOutcomes);
    }
    unstored.set(unstoredTasks());
    live.set(board.live.size);
    offered.set(capacity.offered);
  };
}
