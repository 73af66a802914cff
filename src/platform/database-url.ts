import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from './environment.js';

const NAME = 'DEVLOG_DATABASE_URL';

/** Undefined for SQLite. It holds a password, so it is never stored, logged or put in a message. */
export async function databaseUrlOf(environment: Environment): Promise<string | undefined> {
  const given = environment.variables[NAME]?.trim();
  if (given || !existsSync(join(environment.configDirectory, '.env'))) {
    return given || undefined;
  }
  // Loaded on demand, since the pre-edit hook comes this way and most users have no such file.
  const { readSecretsFile } = await import('./config/secrets-file.js');
  return (await readSecretsFile(environment))[NAME]?.trim() || undefined;
}
