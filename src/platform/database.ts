import { HandleEmptyInListsPlugin, Kysely, replaceWithNoncontingentExpression } from 'kysely';
import { databaseUrlOf } from './database-url.js';
import type { Environment } from './environment.js';
import { DevLogError, messageOf } from './errors.js';
import { makePrivateDirectory } from './files.js';
import { openMachineDatabase } from './machine-database.js';
import { backUpDatabase } from './migrations/back-up.js';
import { migrate } from './migrations/migrate.js';
import { durableSqliteDialect } from './sqlite-dialect.js';
import type { Tables } from './tables.js';

/** The open database, or a transaction on it. */
export type Queries = Kysely<Tables>;

export class StateDatabase extends Kysely<Tables> {
  /** Where `repository_locations` is, if not here. */
  machine?: Queries;

  override async destroy(): Promise<void> {
    await this.machine?.destroy();
    await super.destroy();
  }
}

/** With a URL there is no other store: an absent server is an error, and never a reason for SQLite. */
export async function openStateDatabase(
  environment: Environment,
  patienceMs?: number,
): Promise<StateDatabase> {
  const url = await databaseUrlOf(environment);
  return url === undefined
    ? openOnSqlite(environment, patienceMs)
    : openOnPostgres(url, environment, patienceMs);
}

async function openOnSqlite(environment: Environment, patienceMs?: number): Promise<StateDatabase> {
  const path = environment.statePath;
  const database = new StateDatabase({ dialect: durableSqliteDialect(path, patienceMs) });
  try {
    await makePrivateDirectory(environment.dataDirectory);
    await migrate(database, (version) => backUpDatabase(path, version));
    return database;
  } catch (error) {
    await database.destroy();
    if (error instanceof DevLogError) {
      throw error;
    }
    throw new DevLogError(
      'STORAGE_ERROR',
      `${path} could not be opened: ${messageOf(error)}`,
      'Check the permissions and free space of its folder. If the file is damaged, restore it from a backup.',
      error,
    );
  }
}

async function openOnPostgres(
  url: string,
  environment: Environment,
  patienceMs?: number,
): Promise<StateDatabase> {
  const database = await connectToPostgres(url, patienceMs);
  try {
    const { applySharingRules } = await import('./postgres/sharing-rules.js');
    // No client may read everyone's records, so a backup before this is the administrator's to make.
    await migrate(database, () => Promise.resolve(), applySharingRules);
    await makePrivateDirectory(environment.dataDirectory);
    database.machine = await openMachineDatabase(environment, patienceMs);
    return database;
  } catch (error) {
    await database.destroy();
    throw error;
  }
}

/** It neither migrates nor writes. */
export async function connectToPostgres(url: string, patienceMs?: number): Promise<StateDatabase> {
  const { postgresDialect } = await import('./postgres/dialect.js');
  // SQLite takes `in ()`, and PostgreSQL does not.
  const plugins = [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })];
  return new StateDatabase({ dialect: postgresDialect(url, patienceMs), plugins });
}
