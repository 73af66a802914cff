import type { Environment } from '../../../platform/environment.js';
import type { ErrorDetails } from '../../../platform/errors.js';
import type { FileChange } from '../git/change-stream.js';
import type { WorkTree } from '../git/work-trees.js';
import type { CommitEdits } from './examine-commits.js';

export interface ThreadData {
  readonly environment: ConstructorParameters<typeof Environment>;
  readonly tree: WorkTree;
}

export type Job = { changes: readonly FileChange[] } | { commits: readonly CommitEdits[] };

export interface Request {
  readonly number: number;
  readonly job: Job;
}

/** An error is sent as data, since a copied one would lose its code and its fix. */
export type Reply = { number: number; result: unknown } | { error: ErrorDetails };
