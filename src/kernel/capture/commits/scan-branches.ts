import { DevLogError } from '../../../platform/errors.js';
import { count } from '../../../platform/text.js';
import type { Day } from '../work-date.js';
import type { Sighting } from './commit-identity.js';
import { topicBranchOf } from './main-line.js';
import { type CommitReader, type GitCommit, readCommits } from './read-commits.js';

const MAXIMUM_COMMITS_A_DAY = 10_000;

/**
 * Git lists commits newest first only while every clock was right, and its own `--since` stops at
 * the first old one. Reading this many more finds work that lies under a backdated commit.
 */
const OLD_COMMITS_BEFORE_STOPPING = 1000;

/** Every local branch, and the HEAD of every worktree, since agents often work on a detached one. */
export const LOCAL_TIPS = ['--branches', '--exclude=refs/*', '--all'];

/** Walks back until commits are older than `horizon`, which may move as the walk goes on. */
async function* recentCommits(
  reader: CommitReader,
  horizon: () => number,
): AsyncGenerator<GitCommit> {
  let oldInARow = 0;
  for await (const commit of readCommits(reader, LOCAL_TIPS)) {
    oldInARow = commit.committedAt < horizon() ? oldInARow + 1 : 0;
    if (oldInARow > OLD_COMMITS_BEFORE_STOPPING) {
      return;
    }
    yield commit;
  }
}

export async function latestAuthorTime(
  reader: CommitReader,
  before: number,
  allAuthors: boolean,
): Promise<number> {
  let latest = -Infinity;
  for await (const { mine, authoredAt } of recentCommits(reader, () => latest)) {
    if ((mine || allAuthors) && authoredAt < before) {
      latest = Math.max(latest, authoredAt);
    }
  }
  return latest;
}

export async function scanDay(
  reader: CommitReader,
  day: Day,
  allAuthors: boolean,
): Promise<Sighting[]> {
  const commits: GitCommit[] = [];
  for await (const commit of recentCommits(reader, () => day.start)) {
    const inDay = commit.authoredAt >= day.start && commit.authoredAt < day.end;
    if (inDay && (commit.mine || allAuthors) && commits.push(commit) > MAXIMUM_COMMITS_A_DAY) {
      throw tooMany(reader.path, day);
    }
  }
  if (commits.length === 0) {
    return [];
  }
  const { remoteTips, mainLineTips } = await readTips(reader);
  const unpushed = await notReachableFrom(reader, commits, remoteTips);
  const fromTopics = commits.filter(({ source }) => topicBranchOf(source) !== null);
  const offMainLine = await notReachableFrom(reader, fromTopics, mainLineTips);
  return commits.map((commit) => ({
    ...commit,
    pushed: !unpushed.has(commit.sha),
    branch: offMainLine.has(commit.sha) ? topicBranchOf(commit.source) : null,
  }));
}

async function readTips({
  git,
  path,
}: CommitReader): Promise<{ remoteTips: string[]; mainLineTips: string[] }> {
  const refs = await git.lines(path, [
    'for-each-ref',
    '--format=%(refname)',
    'refs/heads',
    'refs/remotes',
  ]);
  const branchOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');
  return {
    remoteTips: refs.filter((ref) => ref.startsWith('refs/remotes/')),
    mainLineTips: refs.filter((ref) => topicBranchOf(branchOf(ref)) === null),
  };
}

async function notReachableFrom(
  { git, path }: CommitReader,
  commits: readonly GitCommit[],
  tips: readonly string[],
): Promise<Set<string>> {
  const shas = commits.map((commit) => commit.sha);
  if (tips.length === 0 || shas.length === 0) {
    return new Set(shas);
  }
  const input = [...shas, ...tips.map((tip) => `^${tip}`), ''].join('\n');
  return new Set(await git.lines(path, ['rev-list', '--stdin'], { input }));
}

function tooMany(path: string, { date, lastDate }: Day): DevLogError {
  const dates = lastDate === undefined ? date : `${date} to ${lastDate}`;
  return new DevLogError(
    'LIMIT_EXCEEDED',
    `${path} has more than the limit of ${count(MAXIMUM_COMMITS_A_DAY, 'commit')} dated ${dates}.`,
    'Leave that repository out by naming another with --repo, or drop --all-authors.',
  );
}
