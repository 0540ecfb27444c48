import { type Scope, withoutNulls } from './database.js';
import { prepared } from './prepared.js';

/** The furthest that a provider has reported one operation's message to have got. */
export interface Delivery {
  operationId: string;
  providerId: string;
  status: string;
  /** Reports come in any order, and only a higher number replaces the stored one. */
  progress: number;
  errorCode?: string;
}

/** Reports wait here, so that one which arrives before its action has an outcome is not lost. */
export interface Deliveries {
  report(delivery: Delivery): Promise<void>;
  get(operationId: string): Promise<Delivery | undefined>;
  unhandled(): Promise<Delivery[]>;
  /** Does nothing when a further report has come since. */
  handled(delivery: Delivery): Promise<void>;
}

const COLUMNS = [
  'operation_id as operationId',
  'provider_id as providerId',
  'status',
  'progress',
  'error_code as errorCode',
] as const;

const deliveryOf = prepared((queries, { businessId, operationId }: { businessId: string; operationId: string }) =>
  queries
    .selectFrom('deliveries')
    .select(COLUMNS)
    .where('business_id', '=', businessId)
    .where('operation_id', '=', operationId),
);

export function storedDeliveries({ database, businessId, clock }: Scope): Deliveries {
  const deliveries = database.read.selectFrom('deliveries').select(COLUMNS).where('business_id', '=', businessId);
  return {
    async report({ operationId, providerId, status, progress, errorCode = null }) {
      const row = { status, progress, error_code: errorCode, reported_at_ms: clock.nowMs(), handled_at_ms: null };
      await database.write((queries) =>
        queries
          .insertInto('deliveries')
          .values({ business_id: businessId, operation_id: operationId, provider_id: providerId, ...row })
          .onConflict((conflict) =>
            conflict
              .columns(['business_id', 'operation_id'])
              .doUpdateSet(row)
              .where('deliveries.progress', '<', progress)
              .where('deliveries.provider_id', '=', providerId),
          )
          .execute(),
      );
    },

    async get(operationId) {
      const [row] = (await deliveryOf(database, { businessId, operationId })).rows;
      return row && withoutNulls(row);
    },

    unhandled: async () => (await deliveries.where('handled_at_ms', 'is', null).execute()).map(withoutNulls),

    async handled({ operationId, progress }) {
      await database.write((queries) =>
        queries
          .updateTable('deliveries')
          .set({ handled_at_ms: clock.nowMs() })
          .where('business_id', '=', businessId)
          .where('operation_id', '=', operationId)
          .where('progress', '=', progress)
          .execute(),
      );
    },
  };
}
