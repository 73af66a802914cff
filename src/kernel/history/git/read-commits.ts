import { hasCode } from '../../../platform/errors.js';
import { COMMIT_FORMAT, commitParser, type RawCommit } from './change-stream.js';
import { MEMORY_LIMITS, type ObjectReader, RAW } from './object-reader.js';

export interface ReadCommits {
  readonly commits: RawCommit[];
  /** Those whose trees are absent, which come with no changes. */
  readonly unread: string[];
}

/** Finding a renamed and edited file needs blobs, and finding any change needs trees. */
export async function readCommits(
  reader: ObjectReader,
  shas: readonly string[],
): Promise<ReadCommits> {
  const { isFiltered } = reader.tree;
  const whole = isFiltered ? undefined : await withChanges(reader, shas, '-M');
  if (whole === undefined && !isFiltered && shas.length > 1) {
    return inHalves(reader, shas);
  }
  const commits = whole ?? (await withChanges(reader, shas, '-M100%'));
  if (commits) {
    return { commits, unread: [] };
  }
  const bare: RawCommit[] = [];
  const log = ['log', '--no-walk=unsorted', '--stdin', '-z', COMMIT_FORMAT];
  await reader.run(log, commitParser(bare), shas);
  return { commits: bare, unread: [...shas] };
}

/** So that one missing object costs one commit its renames, and not the whole batch. */
async function inHalves(reader: ObjectReader, shas: readonly string[]): Promise<ReadCommits> {
  const middle = Math.floor(shas.length / 2);
  const first = await readCommits(reader, shas.slice(0, middle));
  const second = await readCommits(reader, shas.slice(middle));
  return {
    commits: [...first.commits, ...second.commits],
    unread: [...first.unread, ...second.unread],
  };
}

async function withChanges(
  reader: ObjectReader,
  shas: readonly string[],
  renames: string,
): Promise<RawCommit[] | undefined> {
  const commits: RawCommit[] = [];
  const command = ['diff-tree', '--stdin', '--always', '--root', ...RAW, renames, '-l1000'];
  try {
    await reader.run([...MEMORY_LIMITS, ...command, COMMIT_FORMAT], commitParser(commits), shas);
    return commits;
  } catch (error) {
    if (hasCode(error, 'GIT_FAILED')) {
      return undefined;
    }
    throw error;
  }
}
