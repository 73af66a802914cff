import type { FileChange } from '../git/change-stream.js';
import type { IndexFile } from '../indexing/index-file.js';
import { distinctiveLines, isBack, type Marks } from '../marks.js';
import { short } from '../repository-text.js';
import type { CheckFinding } from './findings.js';

/** Fewer lines than this could turn up in another file by chance. */
const LINES_THAT_TRAVEL = 4;

export interface RevertedCode {
  readonly sha: string;
  readonly subject: string;
  readonly reason: string | null;
  readonly path: string;
  readonly marks: Marks;
}

export function revertedCode(file: IndexFile): RevertedCode[] {
  const rows = file.all<Omit<RevertedCode, 'marks'> & { hashes: string }>(
    `select sha, subject, reason, name path, hashes
     from reverts cross join marks using (commit_id) cross join changes using (commit_id, path)
       cross join paths on paths.id = file cross join commits on commits.id = commit_id
     where role = 'revert' and not relanded order by position desc, sha, name`,
  );
  return rows.map(({ hashes, ...row }) => ({ ...row, marks: JSON.parse(hashes) as Marks }));
}

/** Finds where a change brings back what a standing revert took out. */
export function retriesIn(
  reverted: readonly RevertedCode[],
  { path, source }: FileChange,
  { before, after }: { before: Buffer | undefined; after: Buffer | undefined },
): CheckFinding[] {
  const had = distinctiveLines(before);
  const has = distinctiveLines(after);
  const findings = new Map<string, CheckFinding>();
  for (const { sha, subject, reason, marks, ...origin } of reverted) {
    const isSameFile = origin.path === (source ?? path);
    const absent = marks.filter((mark) => !had.has(mark));
    const lines = absent.flatMap((mark) => has.get(mark) ?? []);
    const wasBack = isBack(marks.length - absent.length, marks.length);
    const isEnough = isSameFile || lines.length >= LINES_THAT_TRAVEL;
    if (isEnough && !wasBack && isBack(lines.length, absent.length)) {
      const text = `${short(sha)} took this out: ${subject}${reason ? ` Reason: ${reason}` : ''}`;
      const place = { path, line: Math.min(...lines) };
      findings.set(sha, { kind: 'reverted-code', category: 'reverted code', ...place, text, sha });
    }
  }
  return [...findings.values()];
}
