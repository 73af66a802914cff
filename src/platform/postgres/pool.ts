import type { PostgresPool, PostgresPoolClient } from 'kysely';
import pg, { type ClientConfig, type PoolClient } from 'pg';
import { hasCode } from '../errors.js';
import { explainFailure } from './failures.js';

/** Few, since every server, hook and command of a whole team has a pool of its own. */
const CONNECTIONS = 2;

export interface Timeouts {
  readonly connectMs: number;
  readonly queryMs: number;
}

/** A pool whose every failure is a `DevLogError`, and which survives a restart of the server. */
export function openPool(address: ClientConfig, { connectMs, queryMs }: Timeouts): PostgresPool {
  const pool = new pg.Pool({
    fallback_application_name: 'devlog',
    ...address,
    // The pool's own timeout would also count the wait for a free connection.
    Client: class extends pg.Client {
      constructor(config?: ClientConfig) {
        super({ ...config, password: address.password, connectionTimeoutMillis: connectMs });
      }
    },
    max: CONNECTIONS,
    query_timeout: queryMs,
    keepAlive: true,
  });
  // Unheard, the loss of a connection would end the process. The next query reports it instead.
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  const wrappers = new WeakMap<PoolClient, PostgresPoolClient>();
  return {
    async connect() {
      const client = await pool.connect().catch((error: unknown) => {
        throw explainFailure(error, address);
      });
      const wrapper = wrappers.get(client) ?? explaining(client, address);
      wrappers.set(client, wrapper);
      return wrapper;
    },
    end: () => pool.end(),
  };
}

function explaining(client: PoolClient, address: ClientConfig): PostgresPoolClient {
  let loss: Error | undefined;
  async function run(text: string, values: unknown[]): Promise<unknown> {
    // After a timeout, the rollback would only wait as long again.
    if (loss) {
      throw loss;
    }
    try {
      return await client.query(text, values);
    } catch (error) {
      const failure = explainFailure(error, address);
      loss = hasCode(failure, 'DATABASE_UNAVAILABLE') ? failure : undefined;
      throw failure;
    }
  }
  const query = (asked: string | pg.Submittable, values: unknown[]): unknown =>
    typeof asked === 'string' ? run(asked, values) : client.query(asked);
  return { query, release: () => client.release(loss) } as PostgresPoolClient;
}

function ignore(): void {
  // See where it is used.
}
