import { SetupError } from '../../desk/settings.js';
import type { Database, Queries } from '../database.js';
import { MIGRATIONS } from '../migrations.js';
import { type Address, readAddress } from './address.js';
import { openPool, queriesOver, silenceBreaker } from './connections.js';
import { migrate, versionOf } from './migrate.js';
import { presenceIn } from './presence.js';
import { transact } from './transaction.js';
import { writeQueue } from './write-queue.js';

const MENDS: [cause: RegExp, mend: string][] = [
  [/password must be a/, 'It asks for a password, and none was given. Put it in the URL, or set PGPASSWORD.'],
  [/certificate/, "Add sslrootcert=FILE to its URL, with the certificate of the authority that signed the server's."],
  [/permission denied|no schema has been selected/, 'Make the user in its URL the owner of the database.'],
  [/read-only transaction/, 'Give the URL of the primary, not of a replica.'],
  [/ECONNREFUSED|timeout/, 'Check that it is running, and its URL.'],
];

const mendOf = (message: string): string => MENDS.find(([cause]) => cause.test(message))?.[1] ?? 'Check its URL.';

/** One write with no limit on its time. Whatever goes wrong is a `SetupError`. */
export async function maintain<T>(address: Address, work: (queries: Queries) => Promise<T>): Promise<T> {
  const pool = openPool(address, { max: 1, patient: true });
  try {
    return await transact(pool, work);
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const { message } = error as Error;
    throw new SetupError(`The database ${address.name} can't be used. ${message}. ${mendOf(message)}`);
  } finally {
    await pool.close();
  }
}

/** The schema's version, with nothing changed: 0 for an empty database. */
export const inspectPostgres = (address: Address): Promise<number> =>
  maintain(address, (queries) => versionOf(queries, address));

export async function openPostgres(url: string, create: boolean): Promise<Database> {
  const address = readAddress(url);
  await maintain(address, async (queries) => {
    const version = await versionOf(queries, address);
    if (version === 0 && !create) {
      throw new SetupError(`The database ${address.name} is empty. Take a call first, or set DATABASE_URL.`);
    }
    if (version < MIGRATIONS.length) await migrate(queries, address);
  });

  const silence = silenceBreaker();
  // The writer has a connection of its own, so that slow pages never keep a call's write waiting.
  const [readers, writer] = [openPool(address, { silence }), openPool(address, { max: 1, silence })];
  const read = queriesOver(readers.acquire, (connection) => connection.release());
  const peers = presenceIn(address, read, silence);
  const queue = writeQueue(writer, () => peers.serverId !== undefined);

  return {
    kind: 'postgres',
    read,
    peers,
    write: queue.write,
    written: queue.written,
    // Old rows go when autovacuum reuses their space. Nothing short of rewriting a table does it sooner.
    dropOldPages: async () => {},
    async close() {
      await queue.drained();
      await Promise.all([peers.leave(), readers.close(), writer.close()]);
    },
  };
}
