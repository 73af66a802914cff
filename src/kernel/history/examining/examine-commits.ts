import { compareVersions } from '../detectors/index.js';
import type { ObjectReader } from '../git/object-reader.js';
import { type Edit, readVersions, type Versions } from '../git/versions.js';
import { type ChangedLines, marksOf } from '../marks.js';
import { type FileComparison, hasFindings, type NetEffect, netEffectOf } from '../net-effect.js';

export interface CommitEdits {
  readonly sha: string;
  readonly isRevert: boolean;
  readonly edits: readonly Edit[];
}

/** What the content of a commit's files shows. */
export interface CommitFindings {
  readonly sha: string;
  readonly effect: NetEffect;
  /** For a revert alone. */
  readonly marks: readonly ({ path: string } & ChangedLines)[];
  readonly skips: readonly { path: string; reason: string }[];
}

interface Notes {
  readonly comparisons: FileComparison[];
  readonly marks: CommitFindings['marks'][number][];
  readonly skips: CommitFindings['skips'][number][];
}

/** Takes commits oldest first, and answers only for those in which something was found. */
export async function examineCommits(
  reader: ObjectReader,
  commits: readonly CommitEdits[],
): Promise<CommitFindings[]> {
  const found = new Map<string, Notes>();
  function notesOn(sha: string): Notes {
    const notes = found.get(sha) ?? { comparisons: [], marks: [], skips: [] };
    found.set(sha, notes);
    return notes;
  }
  function examine({ sha, isRevert }: CommitEdits, path: string, versions: Versions): void {
    if (typeof versions === 'string') {
      notesOn(sha).skips.push({ path, reason: versions });
      return;
    }
    const { before, after } = versions;
    const comparison = compareVersions(path, before, after);
    if (hasFindings(comparison)) {
      notesOn(sha).comparisons.push({ path, isDeleted: after === undefined, comparison });
    }
    if (isRevert) {
      notesOn(sha).marks.push({ path, ...marksOf(before, after) });
    }
  }

  const edits = commits.flatMap((commit) =>
    commit.edits.map(({ path, before, after }) => ({ path, before, after, commit })),
  );
  await readVersions(reader, edits, ({ commit, path }, versions) =>
    examine(commit, path, versions),
  );
  return [...found].map(([sha, { comparisons, marks, skips }]) => {
    return { sha, effect: netEffectOf(comparisons), marks, skips };
  });
}
