import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from './environment.js';

const NAME = 'DEVLOG_DATABASE_URL';

/** Undefined for SQLite. It holds a password, so it is never stored, logged or put in a message. */
export async function databaseUrlOf(environment: Environment): Promise<string | undefined> {
  return unlessBlank(environment.variables[NAME]) ?? savedDatabaseUrlOf(environment);
}

export async function savedDatabaseUrlOf(environment: Environment): Promise<string | undefined> {
  if (!existsSync(join(environment.configDirectory, '.env'))) {
    return undefined;
  }
  // Loaded on demand, since the pre-edit hook comes this way and most users have no such file.
  const { parseSecrets, readSecretsFile } = await import('./config/secrets-file.js');
  return unlessBlank(parseSecrets(await readSecretsFile(environment))[NAME]);
}

function unlessBlank(text = ''): string | undefined {
  return text.trim() === '' ? undefined : text.trim();
}
