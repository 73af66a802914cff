import pLimit from 'p-limit';
import { groupBy } from '../../../platform/collections.js';
import type { Git } from '../../../platform/git/git.js';
import type { Caller } from '../../caller.js';
import { blame, type BlamedLine } from '../git/blame.js';
import type { WorkTree } from '../git/work-trees.js';
import { tame } from '../repository-text.js';
import type { AuditFinding } from './audit.js';

const BLAMES_AT_ONCE = 4;

/** What blame has said at one head, by file and lines. */
export type Blames = Map<string, Map<number, BlamedLine>>;

/** Blame is slow, so it is run for one page's lines only, and once for a head. */
export async function dateFindings(
  git: Git,
  tree: WorkTree,
  { findings, known }: { findings: readonly AuditFinding[]; known: Blames },
  caller: Caller,
): Promise<AuditFinding[]> {
  const files = groupBy(findings, ({ path }) => path);
  const dated = await pLimit(BLAMES_AT_ONCE).map(files, async ([path, rows]) => {
    caller.progress(`Dating ${tame(path, 200)}`);
    const lines = rows.map(({ line }) => line);
    const key = JSON.stringify([path, lines]);
    const blamed = known.get(key) ?? (await blame(git, tree, { path, lines }, caller.signal));
    // A blame that failed may work next time, once the clone has the blobs.
    if (blamed.size > 0) {
      known.set(key, blamed);
    }
    return rows.map((row): AuditFinding => {
      const origin = blamed.get(row.line);
      if (!origin) {
        return row;
      }
      const { sha, date: since, text } = origin;
      const atOrBefore = tree.boundary.has(sha) || undefined;
      return { ...row, sha, since, atOrBefore, text: tame(text, 140) };
    });
  });
  return dated.flat();
}
