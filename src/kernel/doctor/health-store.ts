import { sql } from 'kysely';
import { type Queries, StateDatabase } from '../../platform/database.js';
import { inject, injectable } from '../../platform/injection.js';
import { schemaVersion } from '../../platform/migrations/migrate.js';

export interface Unsettled {
  readonly workDate: string;
  readonly target: string;
  readonly state: string;
}

/** What the doctor asks of the state database. */
@injectable()
export class HealthStore {
  constructor(@inject(StateDatabase) private readonly database: Queries) {}

  /** Throws if a newer DevLog wrote it. It is 0 for one that was killed before its first table. */
  async version(): Promise<number> {
    const tables = await this.database.introspection.getTables();
    return tables.some(({ name }) => name === 'migrations') ? schemaVersion(this.database) : 0;
  }

  /** SQLite's first complaint, if it has one. */
  async damage(): Promise<string | undefined> {
    const { rows } = await sql<{ complaint: string }>`
      select quick_check complaint from pragma_quick_check where quick_check != 'ok'
      union all
      select 'a row of ' || "table" || ' refers to none in ' || parent from pragma_foreign_key_check
      limit 1`.execute(this.database);
    return rows[0]?.complaint;
  }

  async draftOwners(): Promise<string[]> {
    const rows = await this.database.selectFrom('drafts').select('owner').distinct().execute();
    return rows.map(({ owner }) => owner);
  }

  /** The latest first. */
  unsettledDeliveries(owner: string): Promise<Unsettled[]> {
    return this.database
      .selectFrom('deliveries')
      .select(['work_date as workDate', 'target', 'state'])
      .distinct()
      .where('owner', '=', owner)
      .where('state', 'in', ['sending', 'unknown', 'failed'])
      .orderBy('work_date', 'desc')
      .execute();
  }
}
