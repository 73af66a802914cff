import type { Queries } from '../../../platform/database.js';
import type { Workflow } from '../items.js';

/** What the edit gate asks, with no more of the kernel than the database. */
export class GateStore {
  constructor(private readonly database: Queries) {}

  /** The clone's workflows that have a task in progress. */
  async busyWorkflows(gitDirectory: string): Promise<Workflow[]> {
    const rows = await this.database
      .selectFrom('repository_locations as location')
      .innerJoin('work_counts as count', 'count.repository_id', 'location.repository_id')
      .innerJoin('work_items as workflow', 'workflow.id', 'count.workflow_id')
      .select('workflow.body')
      .where('location.git_directory', '=', gitDirectory)
      .where('count.kind', '=', 'task')
      .where('count.status', '=', 'in_progress')
      .where('count.amount', '>', 0)
      .execute();
    return rows.map(({ body }) => JSON.parse(body) as Workflow);
  }

  /** Throws if a task could not be started now, as when the store is locked or read-only. */
  async assertWritable(): Promise<void> {
    await this.database.deleteFrom('reminders').where('owner', '=', '').execute();
  }
}
