import type { Revert } from '../detectors/index.js';
import type { RawCommit } from '../git/change-stream.js';
import type { ChangedLines } from '../marks.js';
import type { FileComparison } from '../net-effect.js';

/** All that is learnt of a commit. */
export interface ScannedCommit {
  readonly commit: RawCommit;
  readonly patch: number;
  /** What its message says that it reverts. */
  readonly claim: Revert | undefined;
  /** Set from the claim, or because it is the exact opposite of an earlier commit. */
  isRevert: boolean;
  readonly comparisons: FileComparison[];
  readonly marks: ({ path: string } & ChangedLines)[];
  readonly skips: { path?: string; reason: string }[];
}
