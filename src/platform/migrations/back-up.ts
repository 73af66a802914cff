import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DevLogError, messageOf } from '../errors.js';
import { makePrivateDirectory } from '../files.js';
import { openSqliteToRead } from '../sqlite.js';

/**
 * Copies the database as it was last committed. SQLite cannot do that inside a transaction, so it
 * takes a second connection, while the first holds the write lock and has not yet changed anything.
 */
export async function backUpDatabase(path: string, version: number): Promise<void> {
  const copy = join(dirname(path), 'backups', `state-schema-${version}.db`);
  const temporary = `${copy}.tmp`;
  try {
    await makePrivateDirectory(dirname(copy));
    // SQLite fills an empty file, and would create one that everyone can read.
    await fs.writeFile(temporary, '', { mode: 0o600 });
    copyInto(path, temporary);
    await fs.rename(temporary, copy);
  } catch (error) {
    await fs.rm(temporary, { force: true }).catch(() => undefined);
    throw new DevLogError(
      'STORAGE_ERROR',
      `The database needs an upgrade, and could not first be copied to ${copy}: ${messageOf(error)}`,
      'Check the permissions and free space of that folder. Nothing was changed.',
      error,
    );
  }
}

function copyInto(path: string, copy: string): void {
  const connection = openSqliteToRead(path);
  try {
    connection.exec('PRAGMA synchronous = FULL');
    connection.prepare('VACUUM INTO ?').run(copy);
  } finally {
    connection.close();
  }
}
