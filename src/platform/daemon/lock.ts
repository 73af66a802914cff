import { existsSync, statSync } from 'node:fs';
import { messageOf } from '../errors.js';
import { openSqlite, type SqliteConnection } from '../sqlite.js';

/** Long enough to outlast `isLocked` in another process. */
const WAIT_MS = 250;

export interface Lock {
  /** False once the file has been deleted, after which a second daemon could start. */
  isIntact(): boolean;
  release(): void;
}

/**
 * Node has no file locks, and SQLite has. The system drops one when its holder dies, so unlike a
 * pid file it is never stale.
 */
export function takeLock(path: string): Lock | undefined {
  const connection = openSqlite(path);
  if (!succeedsUnlessLocked(connection, WAIT_MS, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')) {
    connection.close();
    return undefined;
  }
  const { ino } = statSync(path);
  return {
    isIntact: () => statSync(path, { throwIfNoEntry: false })?.ino === ino,
    release: () => connection.close(),
  };
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) {
    return false;
  }
  const connection = openSqlite(path);
  try {
    return !succeedsUnlessLocked(connection, 0, 'PRAGMA schema_version');
  } finally {
    connection.close();
  }
}

function succeedsUnlessLocked(connection: SqliteConnection, waitMs: number, sql: string): boolean {
  try {
    connection.exec(`PRAGMA busy_timeout = ${waitMs}; ${sql}`);
    return true;
  } catch (error) {
    if (messageOf(error).includes('locked')) {
      return false;
    }
    throw error;
  }
}
