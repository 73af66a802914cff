import type { Git } from '../../../platform/git/git.js';
import type { WorkTree } from './work-trees.js';

export interface BlamedLine {
  readonly sha: string;
  /** The author's date, in the author's own offset, as `git blame` prints it. */
  readonly date: string;
  readonly text: string;
}

/** By line number. Empty where git cannot blame, as in a clone without the earlier blobs. */
export async function blame(
  git: Git,
  { root, head = 'HEAD' }: WorkTree,
  { path, lines }: { path: string; lines: readonly number[] },
  signal: AbortSignal,
): Promise<Map<number, BlamedLine>> {
  const ranges = lines.map((line) => `-L${line},${line}`);
  const command = ['blame', '--line-porcelain', '--no-textconv', ...ranges];
  let answer = await git.attempt(root, [...command, head, '--', path], { signal });
  if (answer.stderr.includes('object name')) {
    // A global blame.ignoreRevsFile stops git in every repository that lacks the file.
    const plain = [...command, '--no-ignore-revs-file', head, '--', path];
    answer = await git.attempt(root, plain, { signal });
  }
  signal.throwIfAborted();
  return parseBlame(answer.code === 0 ? answer.stdout : '');
}

function parseBlame(output: string): Map<number, BlamedLine> {
  const blamed = new Map<number, BlamedLine>();
  let heading: string[] = [];
  for (const line of output.split('\n')) {
    if (line.startsWith('\t')) {
      const [sha = '', , number] = heading[0]?.split(' ') ?? [];
      blamed.set(Number(number), { sha, date: authorDate(heading), text: line.slice(1) });
      heading = [];
    } else {
      heading.push(line);
    }
  }
  return blamed;
}

function authorDate(heading: readonly string[]): string {
  const numberOf = (name: string): number =>
    Number(heading.find((line) => line.startsWith(name))?.slice(name.length)) || 0;
  const zone = numberOf('author-tz ');
  const offsetSeconds = Math.trunc(zone / 100) * 3600 + (zone % 100) * 60;
  const local = new Date((numberOf('author-time ') + offsetSeconds) * 1000);
  return Number.isNaN(local.getTime()) ? '1970-01-01' : local.toISOString().slice(0, 10);
}
