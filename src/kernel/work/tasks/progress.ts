import { hasCode, toDevLogError } from '../../../platform/errors.js';
import { inject, injectable } from '../../../platform/injection.js';
import type { Caller } from '../../caller.js';
import { ChangeCheck } from '../../history/check/change-check.js';
import type { Check } from '../../history/check/findings.js';
import type { StatusInput } from '../inputs.js';
import type { Task } from '../items.js';
import { Records } from '../records/records.js';
import { Workplaces } from '../workplaces.js';
import { hindrancesOf, openParentOf } from './relations.js';
import { changeStatus } from './task-status.js';

export interface Outcome {
  readonly item: Task;
  readonly check?: Check;
  /** Why a completed task has no `check`. */
  readonly unchecked?: string;
}

/** Takes tasks from one status to the next. */
@injectable()
export class Progress {
  constructor(
    @inject(Records) private readonly records: Records,
    @inject(Workplaces) private readonly workplaces: Workplaces,
    @inject(ChangeCheck) private readonly changeCheck: ChangeCheck,
  ) {}

  async setStatus({ id, repo, ...request }: StatusInput, caller: Caller): Promise<Outcome> {
    const { repositoryId } = await this.records.get(id, 'task');
    const isStart = request.status === 'in_progress';
    const place = isStart ? await this.workplaces.of(repositoryId, repo) : undefined;
    const item = await this.records.change(async (change) => {
      const task = await change.get(id, 'task');
      const moved = changeStatus(task, request, await hindrancesOf(change.store, task), change);
      await openParentOf(change, moved);
      return change.save({ ...moved, startCommit: task.startCommit ?? place?.tree.head });
    });
    return item.status === 'completed'
      ? { item, ...(await this.check(item, repo, caller)) }
      : { item };
  }

  /** The task is completed whatever this finds, and also if it fails. */
  private async check(
    { repositoryId, startCommit }: Task,
    path: string | undefined,
    caller: Caller,
  ): Promise<Omit<Outcome, 'item'>> {
    try {
      const place = await this.workplaces.of(repositoryId, path);
      return place
        ? { check: await this.checkSince(place.tree.root, startCommit, caller) }
        : { unchecked: 'Its repository is not on this machine.' };
    } catch (error) {
      return { unchecked: toDevLogError(error).message };
    }
  }

  private async checkSince(repo: string, base: string | undefined, caller: Caller): Promise<Check> {
    try {
      return await this.changeCheck.run({ repo, base }, caller);
    } catch (error) {
      // The task was started in another clone, or on a commit that has been pruned.
      if (hasCode(error, 'COMMIT_NOT_FOUND')) {
        return this.changeCheck.run({ repo }, caller);
      }
      throw error;
    }
  }
}
