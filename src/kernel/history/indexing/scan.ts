import { compareVersions, isScanned, readRevert, type Revert } from '../detectors/index.js';
import type { RawCommit } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { readCommits } from '../git/read-commits.js';
import { type Edit, readVersions, type Versions } from '../git/versions.js';
import { type ChangedLines, isMarked, marksOf } from '../marks.js';
import { type FileComparison, hasFindings } from '../net-effect.js';
import { awaitedLater } from './awaited-later.js';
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

/**
 * Scans batches that are given oldest first. Git lists the next batch while this one's blobs are
 * compared, and starts on the next one's blobs while this one is saved.
 */
export async function* scanBatches(
  file: IndexFile,
  reader: ObjectReader,
  batches: readonly (readonly string[])[],
  headFiles: Promise<readonly HeadFile[]>,
): AsyncGenerator<ScannedCommit[]> {
  const seenPatches = new Set<number>();
  const generated = awaitedLater(headFiles.then(generatedPaths));
  async function list(place: number): Promise<ScannedCommit[]> {
    // Another process may have got there first.
    const wanted = unsaved(file, batches[place] ?? []);
    return wanted.length > 0 ? readBatch(reader, wanted) : [];
  }
  async function compare(batch: ScannedCommit[]): Promise<void> {
    findUndos(file, batch, seenPatches);
    await compareFiles(reader, batch, await generated);
  }

  let batch = await list(0);
  let comparing = compare(batch);
  for (let place = 1; place < batches.length; place += 1) {
    const [next] = await Promise.all([list(place), comparing]);
    comparing = awaitedLater(compare(next));
    yield batch;
    batch = next;
  }
  await comparing;
  yield batch;
}

function generatedPaths(files: readonly HeadFile[]): Set<string> {
  return new Set(files.filter(({ isGenerated }) => isGenerated).map(({ path }) => path));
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

function findUndos(file: IndexFile, batch: readonly ScannedCommit[], seen: Set<number>): void {
  const patches = batch.map(({ patch }) => patch);
  negatedPatches(file, patches).forEach((patch) => seen.add(patch));
  for (const scanned of batch) {
    const { patch, commit } = scanned;
    scanned.isRevert ||= patch !== 0 && seen.has(-patch) && canBeUndo(commit);
    seen.add(patch);
  }
}

async function compareFiles(
  reader: ObjectReader,
  batch: readonly ScannedCommit[],
  generated: ReadonlySet<string>,
): Promise<void> {
  const wanted: (Edit & { scanned: ScannedCommit })[] = [];
  for (const scanned of batch) {
    const isWanted = scanned.isRevert ? isMarked : isScanned;
    for (const { path, before, after, isRegular } of scanned.commit.changes) {
      if (isRegular && before !== after && isWanted(path) && !generated.has(path)) {
        wanted.push({ path, before, after, scanned });
      }
    }
  }
  await readVersions(reader, wanted, ({ scanned, path }, versions) => {
    record(scanned, path, versions);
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
