import { chunks } from '../../../platform/collections.js';
import { hasCode } from '../../../platform/errors.js';
import { hashOf } from '../../../platform/hash.js';
import type { Caller } from '../../caller.js';
import type { ObjectReader } from '../git/object-reader.js';
import { readHeadFiles } from './head-files.js';
import type { IndexFile } from './index-file.js';
import { type Move, moveView } from './move-view.js';
import { type PathId, pathIds } from './path-ids.js';
import { countFound, settleReverts, uncheckedMarks } from './retire-reverts.js';
import { saveCommits } from './save-commits.js';
import { unsaved } from './saved.js';
import { batchScanner } from './scan.js';

/** Each batch is one transaction, and so the most that a kill can lose. */
const BATCH_COMMITS = 1000;

/** While git is busy with one batch, there is the other's output to work on. */
const BATCHES_AT_ONCE = 2;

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
    const pathId = pathIds(file);
    const { headFiles, ...move } = await planMove(reader, start ?? undefined, head);
    await saveEntering(update, move.entering, headFiles, pathId);
    const files = await headFiles;
    file.writing(() => {
      if (file.state.head === start) {
        moveView(file, { ...move, files }, pathId);
      }
    });
  }
  const checks = file.reading(() => (file.state.head === head ? uncheckedMarks(file) : undefined));
  if (checks) {
    const found = await countFound(reader, checks);
    file.writing(() => {
      // Another process may have been to a different head and back, and checked marks there.
      const isComplete = (): boolean => hashOf(uncheckedMarks(file)) === hashOf(checks);
      if (file.state.head === head && isComplete()) {
        settleReverts(file, found);
      }
    });
  }
  file.shortenLog();
}

type Plan = Omit<Move, 'files'> & { readonly headFiles: Promise<Move['files']> };

async function planMove(reader: ObjectReader, from: string | undefined, to: string): Promise<Plan> {
  try {
    const changes = reader.treeChanges(from, to);
    const headFiles = changes.then((list) => readHeadFiles(reader, list));
    // It is awaited later, or never if something else fails first.
    headFiles.catch(() => undefined);
    const [difference] = await Promise.all([reader.difference(from, to), changes]);
    return { from, to, ...difference, headFiles };
  } catch (error) {
    // After a rebase, git's housekeeping removes the head that the index was left at.
    if (from !== undefined && hasCode(error, 'GIT_FAILED')) {
      return planMove(reader, undefined, to);
    }
    throw error;
  }
}

async function saveEntering(
  update: Update,
  entering: readonly string[],
  headFiles: Plan['headFiles'],
  pathId: PathId,
): Promise<void> {
  const { file, reader, progress, now } = update;
  const total = entering.length;
  const batches = [...chunks(unsaved(file, entering), BATCH_COMMITS)];
  let done = total - batches.reduce((sum, batch) => sum + batch.length, 0);
  const scan = batchScanner(file, reader, headFiles);
  const running = batches.slice(0, BATCHES_AT_ONCE).map(scan);
  for (const [place, shas] of batches.entries()) {
    progress(`Indexed ${done} of ${total} commits`, { done, total });
    const batch = await running.shift();
    const next = batches[place + BATCHES_AT_ONCE];
    running.push(...(next ? [scan(next)] : []));
    saveCommits(file, batch ?? [], pathId, now);
    done += shas.length;
  }
  if (batches.length > 1) {
    progress(`Indexed ${total} commits`, { done, total });
  }
}
