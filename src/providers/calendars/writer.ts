/** Takes each operation to the built-in diary or to the outside calendars, and gives it one answer. */
import type { Action, Operation } from '../../actions/action.js';
import { type ProviderReply, readReply, type WriteProvider } from '../../actions/receipt.js';
import { STALE_ATTEMPT_MS, settleByOutcome } from '../../actions/reconcile.js';
import { WRITE_TIMEOUT_MS } from '../../actions/write.js';
import { DAY_MS } from '../../business/local-time.js';
import type { Queries } from '../../store/database.js';
import type { BusinessStore } from '../../store/store.js';
import { type Change, Rejection, readChange, reserve } from '../calendar-changes.js';
import { answerOnce, storedReply, unknown } from './answers.js';
import { type Connection, causeOf, deadlineIn, READ_TIMEOUT_MS } from './connection.js';
import { findLinks } from './links.js';
import { eventIdOf, type OpenWrite, Overtaken, openWrites, reject, type WriteRow } from './open-writes.js';
import { isPlaceholder } from './placeholders.js';
import { send } from './send.js';
import { isByPerson, NEVER_ARRIVED, type Occasion, settle } from './settle.js';

/** Every request of one operation, together. The rest of the write timeout is for the store. */
const OPERATION_MS = WRITE_TIMEOUT_MS - 1000;
/** No request is on its way for this long. */
const PLACEHOLDER_MS = DAY_MS;

export interface Writer extends WriteProvider {
  /** Ends the writes whose actions a person has settled, and deletes placeholders that have done their work. */
  tidy(): Promise<void>;
}

/** An action that has ended while its write is still open was settled by a person. */
function occasionFor(action: Action | undefined): Occasion {
  return action?.state === 'confirmed' ? 'accepted' : action?.state === 'failed' ? 'dismissed' : 'later';
}

/** `onWrite` hears of each calendar that may have changed. */
export function openWriter(
  store: BusinessStore,
  calendars: Connection[],
  onWrite: (calendar: Connection) => void,
): Writer {
  const { scope } = store;
  const { database, businessId, clock } = scope;
  const running = new Map<string, Promise<ProviderReply>>();
  const withKey = (key?: string | null): Connection | undefined => calendars.find((each) => each.key === key);

  const refuse = (queries: Queries, operation: Operation, rejection: string): Promise<ProviderReply> =>
    answerOnce(queries, scope, operation, async () => ({ rejection }));

  /** Undefined when a calendar that the write used is no longer in the business file. */
  async function resume(
    operation: Operation,
    change: Change,
    row: WriteRow,
    deadline: number,
  ): Promise<OpenWrite | undefined> {
    const [source, target] = [withKey(row.from_calendar), withKey(row.to_calendar)];
    const [old] = await findLinks(database.read, scope, { ids: [row.subject_id] });
    if ((row.from_calendar && !(source && old)) || (row.to_calendar && !target)) return undefined;
    const from = source &&
      old && { calendar: source, eventId: old.eventId, times: { startMs: old.startMs, endMs: old.endMs } };
    const eventId = from && source === target ? from.eventId : eventIdOf(operation);
    const { takes } = change;
    const to = target &&
      takes && { calendar: target, eventId, times: { startMs: takes.startMs, endMs: takes.visitEndMs } };
    return { scope, operation, change, row, from, to, deadline };
  }

  async function carryOut(
    write: OpenWrite,
    work: (write: OpenWrite) => Promise<ProviderReply>,
  ): Promise<ProviderReply> {
    try {
      return await work(write);
    } catch (error) {
      const reason =
        error instanceof Overtaken ? 'it is being settled elsewhere' : `the calendar can't be read: ${causeOf(error)}`;
      return (await storedReply(database.read, scope, write.operation.id)) ?? unknown(write.operation, reason);
    } finally {
      for (const side of [write.from, write.to]) if (side) onWrite(side.calendar);
    }
  }

  /** In one transaction, so that of two callers, or of a write and its look-up, only one goes ahead. */
  async function claim(
    queries: Queries,
    operation: Operation,
    change: Change,
  ): Promise<WriteRow | 'built_in' | 'begun'> {
    const { id } = operation;
    const [open] = await openWrites(queries, scope, { subject_id: change.subjectId });
    if (open?.id === id || (await storedReply(queries, scope, id))) return 'begun';
    if (open) throw new Rejection('an earlier change to it is not settled yet');
    const [old] = await findLinks(queries, scope, { ids: [change.subjectId] });
    const source = withKey(old?.calendar);
    const target = calendars.find(({ provider }) => provider === change.takes?.provider);
    if (!source && !target) return 'built_in';
    await reserve(queries, scope, operation, change);
    const row = { business_id: businessId, id, subject_id: change.subjectId, at_ms: clock.nowMs() };
    return queries
      .insertInto('calendar_writes')
      .values({ ...row, step: 'checking', version: '', from_calendar: source?.key, to_calendar: target?.key })
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  async function perform(operation: Operation): Promise<ProviderReply> {
    const deadline = deadlineIn(OPERATION_MS);
    try {
      const change = readChange(operation, businessId);
      const row = await database.write((queries) => claim(queries, operation, change));
      if (row === 'built_in') return await store.calendar.perform(operation);
      if (row === 'begun') return await lookUp(operation, 'later');
      const write = await resume(operation, change, row, deadline);
      return await (write ? carryOut(write, send) : reject({ scope, operation, row }, NEVER_ARRIVED));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      return database.write((queries) => refuse(queries, operation, error.message));
    }
  }

  async function lookUp(operation: Operation, occasion: Occasion): Promise<ProviderReply> {
    // With no write open, the rejection is stored, so an attempt that has yet to begin finds it and sends nothing.
    const row = await database.write(async (queries) => {
      const [open] = await openWrites(queries, scope, { id: operation.id });
      return open ?? refuse(queries, operation, NEVER_ARRIVED);
    });
    if ('status' in row) return row;
    const write = await resume(operation, readChange(operation, businessId), row, deadlineIn(OPERATION_MS));
    if (write) return carryOut(write, () => settle(write, occasion));
    const reason = 'its calendar is no longer connected';
    return isByPerson(occasion) ? reject({ scope, operation, row }, reason) : unknown(operation, reason);
  }

  async function lookUpLater(operation: Operation): Promise<ProviderReply> {
    return lookUp(operation, occasionFor(await store.ledger.get(operation.id)));
  }

  function alone({ id }: Operation, work: () => Promise<ProviderReply>): Promise<ProviderReply> {
    const reply = running.get(id) ?? work().finally(() => running.delete(id));
    running.set(id, reply);
    return reply;
  }

  async function deletePlaceholders(): Promise<void> {
    const due = await database.read
      .selectFrom('calendar_placeholders')
      .selectAll()
      .where('business_id', '=', businessId)
      .where('at_ms', '<', clock.nowMs() - PLACEHOLDER_MS)
      .execute();
    const open = (await openWrites(database.read, scope)).map(({ id }) => eventIdOf({ businessId, id }));
    for (const { calendar: key, event_id } of due.filter((row) => !open.includes(row.event_id))) {
      const [calendar, deadline] = [withKey(key), deadlineIn(READ_TIMEOUT_MS)];
      const now = { startMs: clock.nowMs(), endMs: clock.nowMs() + 1000 };
      const event = await calendar?.find(event_id, now, deadline).catch(() => null);
      if (event === null) continue;
      const isThere = calendar && event && !event.cancelled && isPlaceholder(event);
      if (isThere && (await calendar.send((events, signal) => events.delete(event, signal), deadline)) !== 'done')
        continue;
      await database.write((queries) =>
        queries
          .deleteFrom('calendar_placeholders')
          .where((is) => is.and({ business_id: businessId, event_id }))
          .execute(),
      );
    }
  }

  return {
    perform: (operation) => alone(operation, () => perform(operation)),
    lookUp: (operation) => alone(operation, () => lookUpLater(operation)),
    async tidy() {
      for (const { id, at_ms } of await openWrites(database.read, scope)) {
        const action = clock.nowMs() - at_ms < STALE_ATTEMPT_MS ? undefined : await store.ledger.get(id);
        if (action?.state !== 'confirmed' && action?.state !== 'failed') continue;
        const reply = await alone(action, () => lookUp(action, occasionFor(action)));
        await settleByOutcome(action, readReply(reply, action), { clock, ledger: store.ledger, inbox: store.inbox });
      }
      await deletePlaceholders();
    },
  };
}
