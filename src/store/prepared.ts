import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Database, Queries } from './database.js';

/** Stands for a value while its query is compiled. No real text starts with a NUL. */
const BLANK = '\0';

export interface WriteOptions {
  sync: boolean;
  /** The work is one statement, which is all or nothing by itself, so it is spared a transaction. */
  single?: boolean;
}

export const ONE_UNSYNCED_STATEMENT: WriteOptions = { sync: false, single: true };

/** Inside a transaction, pass its `queries`. */
export type Prepared<Values, Row> = (
  database: Database,
  values: Values,
  queries?: Queries,
) => Promise<QueryResult<Row>>;

/**
 * A query of every call, compiled once for each database: building and compiling it costs several times what running
 * it does. `build` gets blanks in place of the values, so it may only pass them on, and never look at them.
 */
export function prepared<Values extends object, Row>(
  build: (queries: Queries, values: Values) => Compilable<Row>,
): Prepared<Values, Row> {
  const compiled = new WeakMap<Database, { query: CompiledQuery<Row>; keys: (keyof Values | undefined)[] }>();
  return (database, values, queries = database.read) => {
    let known = compiled.get(database);
    if (!known) {
      const blanks = Object.fromEntries(Object.keys(values).map((key) => [key, `${BLANK}${key}`]));
      const query = build(database.read, blanks as Values).compile();
      const keys = query.parameters.map((each) =>
        typeof each === 'string' && each.startsWith(BLANK) ? (each.slice(1) as keyof Values) : undefined,
      );
      known = { query, keys };
      compiled.set(database, known);
    }
    const { query, keys } = known;
    const parameters = keys.map((key, at) => (key === undefined ? query.parameters[at] : values[key]));
    return queries.executeQuery<Row>({ query: query.query, queryId: query.queryId, sql: query.sql, parameters });
  };
}

/** Longer lists come from bulk work, where compiling is a small part of the cost. */
const LONGEST_KEPT_LIST = 8;

/** Like `prepared`, for a query with a list of texts in it. It is compiled once for each length of the list. */
export function preparedWithList<Values extends object, Row>(
  build: (queries: Queries, values: Values, list: string[]) => Compilable<Row>,
): (database: Database, values: Values, list: readonly string[], queries?: Queries) => Promise<QueryResult<Row>> {
  const byLength: Prepared<Values & Record<number, string>, Row>[] = [];
  return (database, values, list, queries) => {
    const { length } = list;
    const run =
      byLength[length] ??
      prepared((read, all: Values & Record<number, string>) => build(read, all, Array.from({ ...all, length })));
    if (length <= LONGEST_KEPT_LIST) byLength[length] = run;
    return run(database, { ...values, ...list }, queries);
  };
}
