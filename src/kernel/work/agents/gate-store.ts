import type { SqliteConnection } from '../../../platform/sqlite.js';
import type { Workflow } from '../items.js';

const BUSY_WORKFLOWS = `select body from repository_locations
  join work_counts using (repository_id) join work_items on work_items.id = work_counts.workflow_id
  where git_directory = ? and work_counts.kind = 'task' and work_counts.status = 'in_progress'
    and amount > 0`;

/** What the edit gate asks. Loading the query builder would take longer than all else that it does. */
export class GateStore {
  constructor(private readonly connection: SqliteConnection) {}

  /** The clone's workflows that have a task in progress. */
  busyWorkflows(gitDirectory: string): Workflow[] {
    const rows = this.connection.prepare(BUSY_WORKFLOWS).all(gitDirectory) as { body: string }[];
    return rows.map(({ body }) => JSON.parse(body) as Workflow);
  }

  /** Throws if a task could not be started now, as when the store is locked or read-only. */
  assertWritable(): void {
    this.connection.exec(`delete from reminders where owner = ''`);
  }
}
