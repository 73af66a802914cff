import type { FileChange } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { type CommitEdits, type CommitFindings, examineCommits } from './examine-commits.js';
import { examineHead, type HeadFile } from './examine-head.js';

/** The part of indexing that reads files' content. All that passes in and out is plain data. */
export interface Examiner {
  head(changes: readonly FileChange[]): Promise<HeadFile[]>;
  commits(commits: readonly CommitEdits[]): Promise<CommitFindings[]>;
  close(): void;
}

export function examinerOnThisThread(reader: ObjectReader): Examiner {
  return {
    head: (changes) => examineHead(reader, changes),
    commits: (commits) => examineCommits(reader, commits),
    close: () => undefined,
  };
}
