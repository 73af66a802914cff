import { type Kysely, PostgresAdapter, sql } from 'kysely';
import type { Clock } from './clock.js';
import type { Tables } from './tables.js';

/** On PostgreSQL, where other machines and people may use the same state. */
export function isShared<Schema>(database: Kysely<Schema>): boolean {
  return database.getExecutor().adapter instanceof PostgresAdapter;
}

/** The one time that every client of the state agrees on, in epoch milliseconds. */
export async function agreedTime(database: Kysely<Tables>, clock: Clock): Promise<number> {
  const query = sql<{ now: Date }>`select clock_timestamp() as now`;
  const [row] = isShared(database) ? (await query.execute(database)).rows : [];
  return (row?.now ?? clock.now()).getTime();
}
