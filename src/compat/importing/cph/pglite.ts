import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import type { Environment } from '../../../platform/environment.js';
import { DevLogError } from '../../../platform/errors.js';
import { shellQuote } from '../../../platform/text.js';

const PACKAGE = '@electric-sql/pglite';

/** The part of PGlite that is used here. */
export interface Database {
  query(sql: string): Promise<{ rows: Record<string, unknown>[] }>;
  close(): Promise<void>;
}

export type PGlite = new (directory: string) => Database;

/** Later versions have a later PostgreSQL, which cannot open the folder that cph wrote. */
export function installCommand({ configDirectory }: Environment): string {
  return `npm install --prefix ${shellQuote(configDirectory)} ${PACKAGE}@0.2`;
}

/** Beside the config or beside DevLog, and never in the working directory, as for an adapter. */
export async function loadPGlite(environment: Environment): Promise<PGlite> {
  const places = [environment.configDirectory, environment.programDirectory];
  const [url] = places.flatMap((directory) => findFrom(directory) ?? []);
  if (url === undefined) {
    throw new DevLogError(
      'DEPENDENCY_MISSING',
      `Reading cph's database needs the package ${PACKAGE}, which DevLog does not install.`,
      `Run \`${installCommand(environment)}\`, and import again.`,
    );
  }
  return ((await import(url)) as { PGlite: PGlite }).PGlite;
}

function findFrom(directory: string): string | undefined {
  try {
    return resolveImport(PACKAGE, pathToFileURL(join(directory, 'package.json')).href);
  } catch {
    return undefined;
  }
}
