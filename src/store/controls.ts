import type { Business } from '../business/business.js';
import { type Scope, withoutNulls } from './database.js';
import { prepared } from './prepared.js';

export interface Switches {
  /** Who paused the agent. While it is paused, calls go to staff. */
  pausedBy?: string;
  /** A day off that is not in the business file, as YYYY-MM-DD. */
  closedOn?: string;
}

export interface BlockedNumber {
  phone: string;
  by: string;
  atMs: number;
}

/** What staff can change about the line while it runs. */
export interface Controls {
  switches(): Promise<Switches>;
  /** Null lets the agent take calls again. */
  pause(by: string | null): Promise<void>;
  /** Null opens again. */
  closeOn(date: string | null): Promise<void>;
  isBlocked(phone: string): Promise<boolean>;
  /** Newest first. */
  blocked(): Promise<BlockedNumber[]>;
  block(phone: string, by: string): Promise<void>;
  unblock(phone: string): Promise<void>;
}

export const closedAsSwitched = (business: Business, { closedOn }: Switches): Business =>
  closedOn ? { ...business, closed: [...business.closed, closedOn] } : business;

const readSwitches = prepared((queries, { businessId }: { businessId: string }) =>
  queries
    .selectFrom('switches')
    .select(['paused_by as pausedBy', 'closed_on as closedOn'])
    .where('business_id', '=', businessId),
);

const findBlocked = prepared((queries, { businessId, phone }: { businessId: string; phone: string }) =>
  queries
    .selectFrom('blocked_numbers')
    .select('phone')
    .where('business_id', '=', businessId)
    .where('phone', '=', phone),
);

export function storedControls({ database, businessId, clock }: Scope): Controls {
  const blocked = (): Promise<BlockedNumber[]> =>
    database.read
      .selectFrom('blocked_numbers')
      .select(['phone', 'blocked_by as by', 'blocked_at_ms as atMs'])
      .where('business_id', '=', businessId)
      .orderBy('blocked_at_ms', 'desc')
      .execute();

  async function set(row: { paused_by: string | null } | { closed_on: string | null }): Promise<void> {
    await database.write((queries) =>
      queries
        .insertInto('switches')
        .values({ business_id: businessId, ...row })
        .onConflict((conflict) => conflict.column('business_id').doUpdateSet(row))
        .execute(),
    );
  }

  return {
    blocked,
    pause: (by) => set({ paused_by: by }),
    closeOn: (date) => set({ closed_on: date }),

    async switches() {
      const [row] = (await readSwitches(database, { businessId })).rows;
      return row ? withoutNulls(row) : {};
    },

    async isBlocked(phone) {
      return (await findBlocked(database, { businessId, phone })).rows.length > 0;
    },

    async block(phone, by) {
      await database.write((queries) =>
        queries
          .insertInto('blocked_numbers')
          .values({ business_id: businessId, phone, blocked_by: by, blocked_at_ms: clock.nowMs() })
          .onConflict((conflict) => conflict.doNothing())
          .execute(),
      );
    },

    async unblock(phone) {
      await database.write((queries) =>
        queries
          .deleteFrom('blocked_numbers')
          .where((is) => is.and({ business_id: businessId, phone }))
          .execute(),
      );
    },
  };
}
