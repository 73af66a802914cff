import { chunks } from '../../../platform/collections.js';
import { hasCode } from '../../../platform/errors.js';
import type { Caller } from '../../caller.js';
import type { ObjectReader } from '../git/object-reader.js';
import type { IndexFile } from './index-file.js';
import { type Move, moveView, readHeadFiles } from './move-view.js';
import { countFound, settleReverts, uncheckedMarks } from './retire-reverts.js';
import { negatedPatches, saveCommits, unsaved } from './save-commits.js';
import { compareFiles, findUndos, readBatch, type ScannedCommit } from './scan.js';

/** Each batch is one transaction, and so the most that a kill can lose. */
const BATCH_COMMITS = 1000;

export interface Update {
  readonly file: IndexFile;
  readonly reader: ObjectReader;
  readonly progress: Caller['progress'];
  /** In seconds. A commit dated later than this is weighed as if made now. */
  readonly now: number;
}

/**
 * Brings the index to a head. Git is read outside any transaction, and each write first checks that
 * no other process has moved the index meanwhile. If one has, the caller finds it elsewhere.
 */
export async function updateIndex(update: Update, head: string): Promise<void> {
  const { file, reader } = update;
  const start = file.state.head;
  if (start !== head) {
    const move = await planMove(reader, start ?? undefined, head);
    await saveEntering(update, move.entering);
    const files = await move.readFiles();
    file.writing(() => {
      if (file.state.head === start) {
        moveView(file, { ...move, files });
      }
    });
  }
  const checks = file.reading(() => (file.state.head === head ? uncheckedMarks(file) : undefined));
  if (checks) {
    const found = await countFound(reader, checks);
    file.writing(() => {
      if (file.state.head === head && uncheckedMarks(file).length === checks.length) {
        settleReverts(file, found);
      }
    });
  }
}

type Plan = Omit<Move, 'files'> & { readFiles(): Promise<Move['files']> };

async function planMove(reader: ObjectReader, from: string | undefined, to: string): Promise<Plan> {
  try {
    const [difference, changes] = await Promise.all([
      reader.difference(from, to),
      reader.treeChanges(from, to),
    ]);
    return { from, to, ...difference, readFiles: () => readHeadFiles(reader, changes) };
  } catch (error) {
    // After a rebase, git's housekeeping removes the head that the index was left at.
    if (from !== undefined && hasCode(error, 'GIT_FAILED')) {
      return planMove(reader, undefined, to);
    }
    throw error;
  }
}

async function saveEntering(update: Update, entering: readonly string[]): Promise<void> {
  const { file, reader, progress, now } = update;
  const batches = [...chunks(entering, BATCH_COMMITS)];
  const read = (shas: readonly string[] = []): Promise<ScannedCommit[]> => {
    const wanted = unsaved(file, shas);
    const reading = wanted.length > 0 ? readBatch(reader, wanted) : Promise.resolve([]);
    // It is awaited a turn later, or never if that turn fails.
    reading.catch(() => undefined);
    return reading;
  };
  const report = (done: number): void => {
    const total = entering.length;
    progress(`Indexed ${done} of ${total} commits`, { done, total });
  };

  let upcoming = read(batches[0]);
  for (const place of batches.keys()) {
    report(place * BATCH_COMMITS);
    const batch = await upcoming;
    // Git lists the next batch on another core meanwhile.
    upcoming = read(batches[place + 1]);
    findUndos(batch, negatedPatches(file, batch));
    await compareFiles(reader, batch);
    saveCommits(file, batch, now);
  }
  if (batches.length > 1) {
    report(entering.length);
  }
}
