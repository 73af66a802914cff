import { chunks } from '../../../platform/collections.js';
import type { Environment } from '../../../platform/environment.js';
import { hasCode } from '../../../platform/errors.js';
import { hashOf } from '../../../platform/hash.js';
import type { Caller } from '../../caller.js';
import { examinerOnThisThread } from '../examining/examiner.js';
import { examinerOnOwnThread } from '../examining/thread.js';
import type { ObjectReader } from '../git/object-reader.js';
import { awaitedLater } from './awaited-later.js';
import type { IndexFile } from './index-file.js';
import { type Move, moveView } from './move-view.js';
import { type PathId, pathIds } from './path-ids.js';
import { countFound, settleReverts, uncheckedMarks } from './retire-reverts.js';
import { saveCommits } from './save-commits.js';
import { unsaved } from './saved.js';
import { scanBatches, type ScannedCommit } from './scan.js';

/** Each batch is one transaction, and so the most that a kill can lose. */
const BATCH_COMMITS = 2000;
/** In commits and files together. Fewer are read in less time than a thread takes to start. */
const WORTH_A_THREAD = 1000;

export interface Update {
  readonly environment: Environment;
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
  if (file.state.head !== head) {
    await moveTo(update, head);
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

async function moveTo(update: Update, head: string): Promise<void> {
  const { file, reader, environment } = update;
  const start = file.state.head;
  const plan = await planMove(reader, start ?? undefined, head);
  const wanted = unsaved(file, plan.entering);
  const examiner =
    wanted.length + plan.changes.length >= WORTH_A_THREAD
      ? examinerOnOwnThread(environment, reader)
      : examinerOnThisThread(reader);
  const pathId = pathIds(file);
  try {
    const headFiles = awaitedLater(examiner.head(plan.changes));
    const batches = scanBatches({ file, reader, examiner, headFiles }, [
      ...chunks(wanted, BATCH_COMMITS),
    ]);
    await saveBatches(
      update,
      batches,
      { total: plan.entering.length, left: wanted.length },
      pathId,
    );
    const files = await headFiles;
    file.writing(() => {
      if (file.state.head === start) {
        moveView(file, { ...plan, files }, pathId);
      }
    });
  } finally {
    examiner.close();
  }
}

type Plan = Omit<Move, 'files'>;

async function planMove(reader: ObjectReader, from: string | undefined, to: string): Promise<Plan> {
  try {
    const [difference, changes] = await Promise.all([
      reader.difference(from, to),
      reader.treeChanges(from, to),
    ]);
    return { from, to, ...difference, changes };
  } catch (error) {
    // After a rebase, git's housekeeping removes the head that the index was left at.
    if (from !== undefined && hasCode(error, 'GIT_FAILED')) {
      return planMove(reader, undefined, to);
    }
    throw error;
  }
}

async function saveBatches(
  { file, progress, now }: Update,
  batches: AsyncIterable<ScannedCommit[]>,
  { total, left }: { total: number; left: number },
  pathId: PathId,
): Promise<void> {
  let done = total - left;
  const report = (): void => progress(`Indexed ${done} of ${total} commits`, { done, total });
  if (left > 0) {
    report();
  }
  for await (const batch of batches) {
    saveCommits(file, batch, pathId, now);
    // Not the batch's own length, which leaves out what another process has saved.
    done = Math.min(total, done + BATCH_COMMITS);
    report();
  }
}
