import { compareVersions, isScanned, readRevert, type Revert } from '../detectors/index.js';
import type { FileChange, RawCommit } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { readCommits } from '../git/read-commits.js';
import { readVersions, type Versions } from '../git/versions.js';
import { type ChangedLines, marksOf } from '../marks.js';
import { type FileComparison, hasFindings } from '../net-effect.js';
import type { HeadFile } from './head-files.js';
import type { IndexFile } from './index-file.js';
import { canBeUndo, patchOf } from './patch.js';
import { negatedPatches, unsaved } from './saved.js';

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

/** Batches are given oldest first, and each may start before the one ahead of it is saved. */
export function batchScanner(
  file: IndexFile,
  reader: ObjectReader,
  headFiles: Promise<readonly HeadFile[]>,
): (shas: readonly string[]) => Promise<ScannedCommit[]> {
  const wantedPaths = headFiles.then(
    (files) =>
      new Map(files.filter(({ isGenerated }) => isGenerated).map(({ path }) => [path, false])),
  );
  wantedPaths.catch(() => undefined);
  const seenPatches = new Set<number>();
  let ahead: Promise<unknown> = Promise.resolve();
  return (shas) => {
    // Another process may have got there first.
    const wanted = unsaved(file, shas);
    const reading = wanted.length > 0 ? readBatch(reader, wanted) : [];
    const listing = Promise.all([reading, ahead]).then(([batch]) => {
      const patches = batch.map(({ patch }) => patch);
      negatedPatches(file, patches).forEach((patch) => seenPatches.add(patch));
      findUndos(batch, seenPatches);
      return batch;
    });
    ahead = listing;
    const scanning = listing.then(async (batch) => {
      await compareFiles(reader, batch, await wantedPaths);
      return batch;
    });
    // It is awaited in its turn, or never if an earlier one fails.
    scanning.catch(() => undefined);
    return scanning;
  };
}

async function readBatch(reader: ObjectReader, shas: readonly string[]): Promise<ScannedCommit[]> {
  const { commits, unread } = await readCommits(reader, shas);
  const treeless = new Set(unread);
  return commits.map((raw) => {
    // Where a shallow clone was cut, git shows every file as new.
    const isCut = reader.tree.boundary.has(raw.sha);
    const commit = isCut ? { ...raw, changes: [] } : raw;
    const skips = isCut || treeless.has(raw.sha) ? [{ reason: 'missing' }] : [];
    const claim = claimOf(commit);
    const patch = patchOf(commit.changes);
    return {
      commit,
      patch,
      claim,
      isRevert: claim !== undefined,
      comparisons: [],
      marks: [],
      skips,
    };
  });
}

/** A merge repeats the title of the revert that it brings in, so it counts only if it names a hash. */
function claimOf({ subject, body, parents }: RawCommit): Revert | undefined {
  const claim = readRevert(subject, body);
  return parents.length > 1 && claim?.hashes.length === 0 ? undefined : claim;
}

function findUndos(batch: readonly ScannedCommit[], seen: Set<number>): void {
  for (const scanned of batch) {
    const { patch, commit } = scanned;
    scanned.isRevert ||= patch !== 0 && seen.has(-patch) && canBeUndo(commit);
    seen.add(patch);
  }
}

/** `scannedPaths` tells which paths are worth reading, and learns of more. */
async function compareFiles(
  reader: ObjectReader,
  batch: readonly ScannedCommit[],
  scannedPaths: Map<string, boolean>,
): Promise<void> {
  const owners = new Map<FileChange, ScannedCommit>();
  for (const scanned of batch) {
    for (const change of scanned.commit.changes) {
      const isWanted = scannedPaths.get(change.path) ?? isScanned(change.path);
      scannedPaths.set(change.path, isWanted);
      if (isWanted && change.isRegular && change.before !== change.after) {
        owners.set(change, scanned);
      }
    }
  }
  await readVersions(reader, [...owners.keys()], (change, versions) => {
    const scanned = owners.get(change);
    if (scanned) {
      record(scanned, change.path, versions);
    }
  });
}

function record(scanned: ScannedCommit, path: string, versions: Versions): void {
  if (typeof versions === 'string') {
    scanned.skips.push({ path, reason: versions });
    return;
  }
  const { before, after } = versions;
  const comparison = compareVersions(path, before, after);
  if (hasFindings(comparison)) {
    scanned.comparisons.push({ path, isDeleted: after === undefined, comparison });
  }
  if (scanned.isRevert) {
    scanned.marks.push({ path, ...marksOf(before, after) });
  }
}
