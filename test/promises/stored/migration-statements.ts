import * as kysely from 'kysely';
import { MIGRATIONS } from '../../../src/platform/migrations/migrate.js';

const ENGINES = {
  sqlite: [kysely.SqliteAdapter, kysely.SqliteQueryCompiler],
  postgres: [kysely.PostgresAdapter, kysely.PostgresQueryCompiler],
};

/** What each migration sends to each engine. Comments and layout may change, and these may not. */
export function migrationStatements() {
  return Promise.all(
    MIGRATIONS.map(async (migration) => ({
      sqlite: await statementsOf(migration, ENGINES.sqlite),
      postgres: await statementsOf(migration, ENGINES.postgres),
    })),
  );
}

async function statementsOf(migration, [Adapter, Compiler]) {
  const statements = [];
  const dialect = {
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new Compiler(),
    createDriver: () => new kysely.DummyDriver(),
  };
  function log({ query: { sql, parameters } }) {
    statements.push([sql.replace(/\s+/g, ' '), ...parameters].join(' -- '));
  }
  await migration(new kysely.Kysely({ dialect, log }));
  return statements;
}
