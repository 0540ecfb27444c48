import { randomBytes } from 'node:crypto';
import type { Customer, Customers } from '../actions/providers.js';
import { type Queries, type Scope, withoutNulls } from './database.js';

async function find(queries: Queries, businessId: string, by: { phone?: string; callId: string }): Promise<Customer[]> {
  const rows = await queries
    .selectFrom('customers')
    .select(['id', 'name', 'birth_date as birthDate', 'email', 'phone', 'address'])
    .where('business_id', '=', businessId)
    .where((is) => is.or([is('call_id', '=', by.callId), ...(by.phone ? [is('phone', '=', by.phone)] : [])]))
    .orderBy('created_at_ms')
    .orderBy('name')
    .execute();
  return rows.map(withoutNulls);
}

export function storedCustomers({ database, businessId }: Scope): Customers {
  return { find: (by) => find(database.read, businessId, by) };
}

const folded = (name: string): string => name.normalize().trim().toLowerCase();

/**
 * The id of the customer with this phone, name and birth date, who is made if there is none. A stored customer is
 * never changed. Without a phone, a name is too little to go on, so only this call's customers can match.
 */
export async function findOrMakeCustomer(
  queries: Queries,
  { businessId, clock }: Scope,
  given: Omit<Customer, 'id'>,
  callId: string,
): Promise<string> {
  const { name, birthDate, email, phone, address } = given;
  const known = (await find(queries, businessId, { phone, callId })).find(
    (other) => other.phone === phone && other.birthDate === birthDate && folded(other.name) === folded(name),
  );
  if (known) return known.id;
  const id = `cu${randomBytes(8).toString('hex')}`;
  const details = { name, birth_date: birthDate, email, phone, address };
  await queries
    .insertInto('customers')
    .values({ business_id: businessId, id, ...details, call_id: callId, created_at_ms: clock.nowMs() })
    .execute();
  return id;
}
