import { psql } from './jest/postgres-server.mjs';
import { afterTest } from './temporary.js';

/** Set by jest.config.mjs, for the second run of the store and kernel suites. */
export const ON_POSTGRES = globalThis.DEVLOG_TEST_ENGINE === 'postgres';

/** The variables that give a new home an empty state, on the engine under test. */
export function stateVariables(): Record<string, string> {
  if (!ON_POSTGRES) {
    return {};
  }
  const server = process.env.DEVLOG_TEST_SERVER;
  const name = `world_${crypto.randomUUID().replaceAll('-', '')}`;
  psql(`${server}postgres`, `create database ${name} template migrated strategy file_copy`);
  afterTest(() => psql(`${server}postgres`, `drop database ${name} with (force)`));
  return { DEVLOG_DATABASE_URL: server + name };
}

/** As if the database had been lost, and made anew. */
export function emptyPostgres(url: string) {
  psql(url, 'drop schema public cascade', 'create schema public');
}
