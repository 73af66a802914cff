import { join } from 'node:path';
import { parse } from 'dotenv';
import type { Environment, Variables } from '../environment.js';
import { readTypedFile } from '../files.js';

/** The `.env` beside the config. */
export async function readSecretsFile({ configDirectory }: Environment): Promise<Variables> {
  const path = join(configDirectory, '.env');
  return parse((await readTypedFile(path, { code: 'INVALID_CONFIG', maximumMebibytes: 1 })) ?? '');
}
