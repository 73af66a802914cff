import { isScanned, readRevert, type Revert } from '../detectors/index.js';
import type { CommitEdits, CommitFindings } from '../examining/examine-commits.js';
import type { HeadFile } from '../examining/examine-head.js';
import type { Examiner } from '../examining/examiner.js';
import type { RawCommit } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { readCommits } from '../git/read-commits.js';
import { isMarked } from '../marks.js';
import { awaitedLater } from './awaited-later.js';
import type { IndexFile } from './index-file.js';
import { canBeUndo, patchOf } from './patch.js';
import { negatedPatches, unsaved } from './saved.js';

/** One is being listed, one examined and one saved. More would only take memory. */
const BATCHES_UNDER_WAY = 3;

/** All that is learnt of a commit. */
export interface ScannedCommit {
  readonly commit: RawCommit;
  readonly patch: number;
  /** What its message says that it reverts. */
  readonly claim: Revert | undefined;
  /** Its tree is absent, or its parents are, so nothing is known of what it changed. */
  readonly isUnread: boolean;
  /** Set from the claim, or because it is the exact opposite of an earlier commit. */
  isRevert: boolean;
  findings: CommitFindings | undefined;
}

export interface Scanner {
  readonly file: IndexFile;
  readonly reader: ObjectReader;
  readonly examiner: Examiner;
  readonly headFiles: Promise<readonly HeadFile[]>;
}

/** Scans batches that are given oldest first, and works ahead while the caller saves each. */
export async function* scanBatches(
  scanner: Scanner,
  batches: readonly (readonly string[])[],
): AsyncGenerator<ScannedCommit[]> {
  const seenPatches = new Set<number>();
  const underWay: Promise<ScannedCommit[]>[] = [];
  let listed = Promise.resolve<ScannedCommit[]>([]);
  for (const shas of batches) {
    // In turn, since an undo is known by the commits before it.
    listed = listed.then(() => list(scanner, shas, seenPatches));
    underWay.push(awaitedLater(listed.then((batch) => examine(scanner, batch))));
    if (underWay.length === BATCHES_UNDER_WAY) {
      yield* underWay.splice(0, 1);
    }
  }
  yield* underWay;
}

async function list(
  { file, reader }: Scanner,
  shas: readonly string[],
  seenPatches: Set<number>,
): Promise<ScannedCommit[]> {
  // Another process may have got there first.
  const wanted = unsaved(file, shas);
  const batch = wanted.length > 0 ? await readBatch(reader, wanted) : [];
  findUndos(file, batch, seenPatches);
  return batch;
}

async function readBatch(reader: ObjectReader, shas: readonly string[]): Promise<ScannedCommit[]> {
  const { commits, unread } = await readCommits(reader, shas);
  const treeless = new Set(unread);
  return commits.map((raw) => {
    // Where a shallow clone was cut, git shows every file as new.
    const isCut = reader.tree.boundary.has(raw.sha);
    const commit = isCut ? { ...raw, changes: [] } : raw;
    const claim = claimOf(commit);
    return {
      commit,
      patch: patchOf(commit.changes),
      claim,
      isUnread: isCut || treeless.has(raw.sha),
      isRevert: claim !== undefined,
      findings: undefined,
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

async function examine(
  { examiner, headFiles }: Scanner,
  batch: ScannedCommit[],
): Promise<ScannedCommit[]> {
  const generatedFiles = (await headFiles).filter(({ isGenerated }) => isGenerated);
  const generated = new Set(generatedFiles.map(({ path }) => path));
  const wanted = batch.map((scanned) => editsOf(scanned, generated));
  const found = await examiner.commits(wanted.filter(({ edits }) => edits.length > 0));
  const bySha = new Map(found.map((findings) => [findings.sha, findings]));
  for (const scanned of batch) {
    scanned.findings = bySha.get(scanned.commit.sha);
  }
  return batch;
}

function editsOf({ commit, isRevert }: ScannedCommit, generated: ReadonlySet<string>): CommitEdits {
  const isWanted = isRevert ? isMarked : isScanned;
  const edits = commit.changes.filter(
    ({ path, before, after, isRegular }) =>
      isRegular && before !== after && isWanted(path) && !generated.has(path),
  );
  return { sha: commit.sha, isRevert, edits };
}
