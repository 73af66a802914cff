import { join } from 'node:path';
import type { Environment } from '../environment.js';
import { readTypedFile } from '../files.js';

export { parse as parseSecrets } from 'dotenv';

/** The text of the `.env` beside the config. */
export async function readSecretsFile({ configDirectory }: Environment): Promise<string> {
  const path = join(configDirectory, '.env');
  return (await readTypedFile(path, { code: 'INVALID_CONFIG', maximumMebibytes: 1 })) ?? '';
}
