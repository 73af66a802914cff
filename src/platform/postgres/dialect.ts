import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  PostgresDialect,
  type PostgresDialectConfig,
  PostgresDriver,
  type TransactionSettings,
} from 'kysely';
import Cursor from 'pg-cursor';
import { MIGRATIONS } from '../migrations/migrate.js';
import { PATIENCE_MS } from '../sqlite.js';
import { parseAddress } from './address.js';
import { openPool } from './pool.js';

const LONGEST_CONNECT_MS = 4000;
/** For the round trips of a connection or a query, beyond any wait for a lock. */
const NETWORK_MS = 1500;

/**
 * As on SQLite, writing transactions take turns, so what one has read still holds when it writes.
 * They last milliseconds, and readers never wait. A laptop that sleeps in one is cut off.
 */
class OneWriterDriver extends PostgresDriver {
  constructor(
    config: PostgresDialectConfig,
    private readonly patienceMs: number,
  ) {
    super(config);
  }

  override async beginTransaction(
    connection: DatabaseConnection,
    settings: TransactionSettings,
  ): Promise<void> {
    if (settings.accessMode === 'read only') {
      return super.beginTransaction(connection, settings);
    }
    const begin = `begin isolation level read committed;
      set local lock_timeout = ${this.patienceMs};
      set local idle_in_transaction_session_timeout = '10s';
      select pg_advisory_xact_lock(hashtext('devlog'), hashtext(current_schema()))`;
    try {
      await connection.executeQuery(CompiledQuery.raw(begin));
    } catch (error) {
      // Kysely rolls back only what has begun without an error.
      await this.rollbackTransaction(connection);
      throw error;
    }
  }

  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    // A lost connection has rolled back already, and this error would hide the first.
    await connection.executeQuery(CompiledQuery.raw('rollback')).catch(() => undefined);
  }
}

export function postgresDialect(url: string, patienceMs = PATIENCE_MS): Dialect {
  const queryMs = patienceMs + NETWORK_MS;
  const timeouts = { connectMs: Math.min(LONGEST_CONNECT_MS, queryMs), queryMs };
  const config: PostgresDialectConfig = {
    pool: () => Promise.resolve(openPool(parseAddress(url), timeouts)),
    cursor: Cursor,
    async onCreateConnection(connection) {
      // The sharing rules hold every write to this version. Compiling a query would take longer than running it.
      const introduction = `set devlog.schema = ${MIGRATIONS.length}; set jit = off`;
      await connection.executeQuery(CompiledQuery.raw(introduction));
    },
  };
  const dialect = new PostgresDialect(config);
  dialect.createDriver = () => new OneWriterDriver(config, patienceMs);
  return dialect;
}
