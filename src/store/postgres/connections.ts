/** Kysely over `pg`, made to take and give what the SQLite driver does. */
import {
  type DatabaseConnection,
  type Driver,
  HandleEmptyInListsPlugin,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  replaceWithNoncontingentExpression,
} from 'kysely';
import pg from 'pg';
import type { Queries, Tables } from '../database.js';
import type { Address } from './address.js';
import { Breaker } from './breaker.js';

const READ_CONNECTIONS = 8;

export const CONNECT_TIMEOUT_MS = 5000;
/** The limits of everyday work. A server that freezes inside a write loses the lock before the others give up on it. */
const LIMITS = { idle_in_transaction_session_timeout: 4000, statement_timeout: 10_000, query_timeout: 12_000 };

/** Every count and time fits a JavaScript number. */
const types = new pg.TypeOverrides();
for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);

export function configFor({ url }: Address): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'deskline',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types,
  };
}

/** When `pg` itself gives up on a login, it leaves the socket open, and the process alive, for the server's minute. */
class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.connection.once('error', () => this.connection.stream.destroy());
  }
}

/** PostgreSQL's own errors quote the row that was refused, and errors get logged. */
function withoutDetails(error: unknown): Error {
  const { message, code } = error as NodeJS.ErrnoException;
  return Object.assign(new Error(`PostgreSQL: ${message || code}`), { code });
}

/** Text can't hold a NUL there. And a fraction or an infinity is not read as an integer, but does compare with one. */
function bind(text: string, parameters: readonly unknown[]): pg.QueryConfig {
  const isFloat = (value: unknown): boolean => typeof value === 'number' && !Number.isSafeInteger(value);
  return {
    text: parameters.some(isFloat)
      ? text.replace(/\$(\d+)/g, (blank, at) => (isFloat(parameters[at - 1]) ? `${blank}::float8` : blank))
      : text,
    values: parameters.map((value) => (typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value)),
  };
}

export class Connection implements DatabaseConnection {
  private broken = false;

  constructor(
    private readonly client: pg.PoolClient,
    private readonly silence: Breaker,
  ) {}

  async run(text: string, parameters: readonly unknown[] = []): Promise<pg.QueryResult> {
    if (this.broken) throw new Error('PostgreSQL: the connection was lost');
    try {
      return await this.silence.guard(() => this.client.query(bind(text, parameters)));
    } catch (error) {
      // Without an answer to a statement, nothing is known of the session.
      this.broken = !(error instanceof pg.DatabaseError && error.severity === 'ERROR');
      throw withoutDetails(error);
    }
  }

  async executeQuery<Row>(query: { sql: string; parameters: readonly unknown[] }): Promise<QueryResult<Row>> {
    const { command, rowCount, rows = [] } = await this.run(query.sql, query.parameters);
    return ['INSERT', 'UPDATE', 'DELETE'].includes(command)
      ? { rows, numAffectedRows: BigInt(rowCount ?? 0) }
      : { rows };
  }

  streamQuery(): never {
    throw new Error('The store does not stream');
  }

  release(): void {
    this.client.release(this.broken);
  }
}

export interface Pool {
  acquire(): Promise<Connection>;
  close(): Promise<void>;
}

export const silenceBreaker = (): Breaker => new Breaker('it is not answering');

/** `patient` lifts the limits on time, for a migration or a copy. While `silence` is tripped, nothing is waited for. */
export function openPool(
  address: Address,
  { max = READ_CONNECTIONS, patient = false, silence = silenceBreaker() } = {},
): Pool {
  const pool = new pg.Pool({ ...configFor(address), ...(!patient && LIMITS), max, Client });
  // A connection that dies is dropped, and whoever was using it hears so from their query.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  let closing: Promise<void> | undefined;
  return {
    async acquire() {
      if (closing) throw new Error('The database connection is not open');
      let connecting: Promise<pg.PoolClient> | undefined;
      const connect = (): Promise<pg.PoolClient> => (connecting = pool.connect());
      try {
        return new Connection(await silence.guard(connect), silence);
      } catch (error) {
        connecting?.then((late) => late.release()).catch(() => {});
        throw withoutDetails(error);
      }
    },
    close() {
      closing ??= pool.end();
      return closing;
    },
  };
}

const noTransactions = (): Promise<never> => Promise.reject(new Error('A transaction is made by Database.write'));

export function queriesOver(acquire: () => Promise<Connection>, release: (connection: Connection) => void): Queries {
  const driver: Driver = {
    init: async () => {},
    destroy: async () => {},
    acquireConnection: acquire,
    releaseConnection: async (connection) => release(connection as Connection),
    beginTransaction: noTransactions,
    commitTransaction: noTransactions,
    rollbackTransaction: noTransactions,
  };
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (queries) => new PostgresIntrospector(queries),
    },
    plugins: [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })],
  });
}
