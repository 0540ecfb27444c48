/** Assembles one business's brain, tools, providers and store. */
import { briefs } from '../../prompts/staff.js';
import type { Clock } from '../actions/clock.js';
import { ALERT_TOOL } from '../actions/reconcile.js';
import type { Business } from '../business/business.js';
import type { Brain } from '../call/brain.js';
import { finishCall, withdrawUnattempted } from '../call/finish.js';
import { admissionRefused } from '../call/guards.js';
import { gathered } from '../call/handoff.js';
import { type CallRecord, newRecord } from '../call/record.js';
import { runCall } from '../call/runner.js';
import type { Services } from '../call/session.js';
import { flagUntold } from '../call/writes.js';
import { callerNumber } from '../language/digits.js';
import { closedAsSwitched } from '../store/controls.js';
import type { BusinessStore } from '../store/store.js';
import type { Approvals } from './approvals/types.js';
import type { BackOffice } from './back-office.js';
import { watchSpending } from './spending.js';
import type { Desk } from './types.js';

const ATTEMPTED = new Set(['attempted', 'confirmed', 'failed', 'unknown']);

export interface DeskParts
  extends Pick<
    Services,
    'tools' | 'procedure' | 'rehearsal' | 'modelMayNotWrite' | 'supervisor' | 'costOf' | 'textsStaff' | 'texts'
  > {
  business: Business;
  clock: Clock;
  store: BusinessStore;
  backOffice: BackOffice;
  /** Without it, every write is automatic. Its `tick` must be one of the back office's chores. */
  approvals?: Approvals;
  /** The day's ceilings are then read again during a call, and not only as it connects. */
  callsOverlap?: boolean;
  /** Makes a model's brain for one call. Absent when `procedure` takes the calls. */
  newBrain?(): Brain;
}

export function assembleDesk({ store, backOffice, approvals, newBrain, callsOverlap, ...parts }: DeskParts): Desk {
  const { business, clock } = parts;
  const { ledger, inbox, calls, calendar, customers, controls } = store;
  const { messenger } = backOffice;
  const alert: Services['alert'] = (task) => backOffice.alert(task);
  const services: Services = { ...parts, ledger, inbox, calls, calendar, customers, messenger, alert };

  const spending = watchSpending({ business, clock, calls });
  const today = async (): Promise<Business> => closedAsSwitched(business, await controls.switches());

  /** The ledger knows more than a record that was saved while a write was under way. */
  async function load(callId: string): Promise<CallRecord> {
    const record = await calls.load(callId);
    if (!record) throw new Error(`Call ${callId} has not been admitted`);
    if (record.turns.length === 0) return record;
    const readBack = record.actions.filter(({ id, state }) => state === 'authorized' && !record.untold.includes(id));
    record.actions = (await ledger.ofCall(callId)).filter(({ tool }) => tool !== ALERT_TOOL);
    // A disk that is nearly full can take a write and refuse the record, which then can't say what the caller heard.
    for (const { id, state } of record.actions) {
      if (ATTEMPTED.has(state) && readBack.some((action) => action.id === id)) record.untold.push(id);
    }
    return record;
  }

  return {
    business,
    clock,
    store,
    backOffice,
    approvals,
    today,
    gathered,
    brief: (record) => briefs.transfer(record, business),

    async admit({ id, channel, from: given, spoofed = false }) {
      let record = await calls.load(id);
      if (!record) {
        const from = callerNumber(given);
        record = newRecord({ id, businessId: business.id, channel, from, spoofed, startedAtMs: clock.nowMs() });
        calls.trace(id, { type: 'started', channel, from });
        await calls.save(record);
      }
      return { record, refusal: admissionRefused(business.limits, await spending.before(record)) };
    },

    async connect(callId, { voice, brain, resume }) {
      const record = await load(callId);
      Object.assign(record, { status: 'open', departure: undefined, endedAtMs: undefined });
      if (resume) await calls.save(record);
      calendar.prefetch?.();
      const spent = await spending.before(record);
      const own = callsOverlap ? spending.recounting(record, spent) : calls;
      return runCall({
        services: { ...services, calls: own, business: await today(), ...(approvals && (await approvals.forCall())) },
        record,
        spent,
        voice,
        brain: brain ?? newBrain?.(),
        resume,
      });
    },

    async finish(callId, status, acceptedBy) {
      const record = await load(callId);
      const ended = record.endedAtMs !== undefined;
      if (ended && (record.status === 'transferred' || (status !== 'transferred' && status !== 'voicemail'))) return;
      await withdrawUnattempted(record, services);
      await finishCall(record, status, services);
      if (!ended) await flagUntold({ record, services });
      if (status === 'transferred') await backOffice.acknowledge(`emergency:${callId}`, acceptedBy ?? 'staff');
    },
  };
}
