import { type Kysely, sql } from 'kysely';
import { DevLogError } from '../errors.js';
import type { Tables } from '../tables.js';
import { createDailyLog } from './001-daily-log.js';
import { createAnnotations } from './002-annotations.js';
import { createWork } from './003-work.js';

/** A migration's number is its place in this list. A released one never changes. */
export const MIGRATIONS = [createDailyLog, createAnnotations, createWork];

/**
 * Kysely's own migrator runs SQLite's steps outside a transaction, where a kill would leave half a
 * schema. Here they all commit or none does, and a second process waits and finds nothing to do.
 */
export async function migrate(
  database: Kysely<Tables>,
  backUp: (version: number) => Promise<void>,
): Promise<void> {
  await sql`create table if not exists migrations (version integer primary key)`.execute(database);
  if ((await schemaVersion(database)) === MIGRATIONS.length) {
    return;
  }
  await database.transaction().execute(async (transaction) => {
    let version = await schemaVersion(transaction);
    if (version > 0 && version < MIGRATIONS.length) {
      await backUp(version);
    }
    for (const migration of MIGRATIONS.slice(version)) {
      await migration<Tables>(transaction);
      version += 1;
      await transaction.insertInto('migrations').values({ version }).execute();
    }
  });
}

export async function schemaVersion(database: Kysely<Tables>): Promise<number> {
  const applied = await database.selectFrom('migrations').select('version').execute();
  const version = Math.max(0, ...applied.map((row) => row.version));
  if (version > MIGRATIONS.length) {
    throw new DevLogError(
      'DATABASE_TOO_NEW',
      `A newer DevLog wrote this database (schema ${version}; this one reads up to ${MIGRATIONS.length}).`,
      'Upgrade DevLog. Nothing was changed.',
    );
  }
  return version;
}
