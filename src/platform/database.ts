import { Kysely } from 'kysely';
import type { Environment } from './environment.js';
import { DevLogError, messageOf } from './errors.js';
import { makePrivateDirectory } from './files.js';
import { backUpDatabase } from './migrations/back-up.js';
import { migrate } from './migrations/migrate.js';
import { durableSqliteDialect } from './sqlite-dialect.js';
import type { Tables } from './tables.js';

/** The open database, or a transaction on it. */
export type Queries = Kysely<Tables>;

export class StateDatabase extends Kysely<Tables> {}

export async function openStateDatabase(
  environment: Environment,
  patienceMs?: number,
): Promise<StateDatabase> {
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
