import { type Action, advance, propose } from '../actions/action.js';
import type { Clock } from '../actions/clock.js';
import type { WriteProvider } from '../actions/receipt.js';
import { ALERT_TOOL } from '../actions/reconcile.js';
import type { Inbox, Task } from '../actions/task.js';
import { write } from '../actions/write.js';
import type { Business, StaffMember } from '../business/business.js';
import { SMS_FAILED } from '../providers/twilio-sms.js';
import type { BusinessStore } from '../store/store.js';
import { type AlertArgs, dueAlert, type SentAlert } from './alert-ladder.js';

/** An emergency left open from long ago wakes nobody when SMS is first set up. */
const MAX_SILENT_AGE_MS = 24 * 3_600_000;

export interface AlertParts {
  business: Business;
  store: BusinessStore;
  clock: Clock;
  messenger: WriteProvider;
  /** The ladder leaves out those who can't be reached. By default everyone can. */
  reaches?(member: StaffMember): boolean;
  publicUrl?: string;
  onError(error: unknown): void;
}

export interface Alerts {
  /** Sends what is due about one task, news included. */
  raise(taskKey: string): Promise<void>;
  /** Moves every unacknowledged emergency up its ladder, if that is due. */
  climb(): Promise<void>;
}

export function openAlerts(parts: AlertParts): Alerts {
  const { business, store, clock, messenger, onError, publicUrl, reaches = () => true } = parts;
  const audience = { ...business, staff: business.staff.filter(reaches), publicUrl };
  if (audience.staff.length === 0) return { raise: async () => {}, climb: async () => {} };
  const { ledger, inbox, deliveries } = store;
  /** The task that an alert is about is in the inbox already. A second, about the alert, would only bury it. */
  const noNewTasks: Inbox = { ...inbox, raise: () => Promise.reject(new Error('An alert has no task')) };
  const working = new Map<string, Promise<void>>();

  async function sentAbout(task: Task): Promise<SentAlert[]> {
    const actions = (await ledger.ofCall(task.callId)).filter(
      ({ tool, args }) => tool === ALERT_TOOL && args.task === task.id,
    );
    return Promise.all(
      actions.map(async (action) => ({
        action,
        args: action.args as AlertArgs,
        missed:
          ['failed', 'unknown'].includes(action.state) || (await deliveries.get(action.id))?.progress === SMS_FAILED,
      })),
    );
  }

  /** The id depends on the task and the step alone, so two processes that word a step differently still collide. */
  function authorize(task: Task, step: number, args: AlertArgs): Action {
    const why = `The ${task.kind} task ${task.id} needs a member of staff.`;
    const alert = { businessId: business.id, callId: task.callId, tool: ALERT_TOOL, why, summary: `Alert ${args.to}` };
    const { id } = propose({ ...alert, args: { task: task.id } }, clock.nowMs(), step);
    return advance({ ...propose({ ...alert, args }, clock.nowMs()), id }, 'authorize', clock.nowMs());
  }

  async function nextAction(taskKey: string, news: boolean): Promise<Action | undefined> {
    const task = await inbox.get(taskKey);
    if (task?.status !== 'open') return undefined;
    const sent = await sentAbout(task);
    if (!news && sent.length === 0 && clock.nowMs() - task.updatedAtMs > MAX_SILENT_AGE_MS) return undefined;
    const neverAttempted = sent.find(({ action }) => action.state === 'authorized');
    if (neverAttempted) return neverAttempted.action;
    const args = dueAlert(audience, task, sent, { nowMs: clock.nowMs(), news });
    const action = args && authorize(task, sent.length, args);
    return action && (await ledger.add(action)) ? action : undefined;
  }

  async function sendDue(taskKey: string, news: boolean): Promise<void> {
    for (let next = await nextAction(taskKey, news); next; next = await nextAction(taskKey, news)) {
      const { action, outcome } = await write(next, next.argsHash, messenger, { clock, ledger, inbox: noNewTasks });
      if (outcome.kind === 'receipt') continue;
      onError(
        new Error(`The alert to ${next.args.to} about task ${next.args.task} is ${action.state}: ${outcome.reason}`),
      );
      // The ledger is refusing writes. The alert is still authorized there, for the next tick to try.
      if (action.state === 'refused') return;
    }
  }

  /** One task's texts go one at a time, each decided with the last one's outcome in hand. */
  function queue(taskKey: string, news: boolean): Promise<void> {
    const work = (working.get(taskKey) ?? Promise.resolve())
      .then(() => sendDue(taskKey, news))
      .catch(onError)
      .finally(() => working.get(taskKey) === work && working.delete(taskKey));
    working.set(taskKey, work);
    return work;
  }

  return {
    raise: (taskKey) => queue(taskKey, true),
    async climb() {
      const waiting = (await inbox.open({ kind: 'emergency' })).filter(({ acknowledgedBy }) => !acknowledgedBy);
      await Promise.all(waiting.map(({ key }) => queue(key, false)));
    },
  };
}
