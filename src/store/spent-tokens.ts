import { createHash } from 'node:crypto';
import type { Scope, Tables } from './database.js';
import { prepared } from './prepared.js';

const TOKEN_GRACE_MS = 86_400_000;

const forgetTokens = prepared((queries, { businessId, beforeMs }: { businessId: string; beforeMs: number }) =>
  queries.deleteFrom('spent_tokens').where('business_id', '=', businessId).where('expires_at_ms', '<', beforeMs),
);

const addToken = prepared((queries, row: Tables['spent_tokens']) =>
  queries
    .insertInto('spent_tokens')
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

export function spend({ database, businessId, clock }: Scope, token: string, expiresAtMs: number): Promise<boolean> {
  const digest = createHash('sha256').update(token).digest('hex');
  return database.write(async (queries) => {
    await forgetTokens(database, { businessId, beforeMs: clock.nowMs() - TOKEN_GRACE_MS }, queries);
    const row = { business_id: businessId, digest, expires_at_ms: Math.max(expiresAtMs, clock.nowMs()) };
    return (await addToken(database, row, queries)).numAffectedRows === 1n;
  });
}
