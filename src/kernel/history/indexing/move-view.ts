import { groupBy } from '../../../platform/collections.js';
import { findSuppressions, isScanned, type Suppression } from '../detectors/index.js';
import type { SkipReason } from '../git/blob-stream.js';
import type { FileChange } from '../git/change-stream.js';
import type { Difference, ObjectReader } from '../git/object-reader.js';
import { type IndexFile, LIST } from './index-file.js';
import { refreshFiles } from './lineage.js';
import { linkReverts } from './link-reverts.js';
import { pathIds } from './path-ids.js';
import { judgeReverts } from './retire-reverts.js';

/** A file as it is at the new head. */
export interface HeadFile {
  readonly path: string;
  readonly blob: string | undefined;
  readonly isRead: boolean;
  found: readonly Suppression[] | SkipReason;
}

export interface Move extends Difference {
  /** Undefined to start from nothing. */
  readonly from: string | undefined;
  readonly to: string;
  readonly files: readonly HeadFile[];
}

export async function readHeadFiles(
  reader: ObjectReader,
  changes: readonly FileChange[],
): Promise<HeadFile[]> {
  const files = changes.map(({ path, after, isRegular }): HeadFile => {
    return { path, blob: after, isRead: isRegular && isScanned(path), found: [] };
  });
  const byBlob = groupBy(
    files.filter(({ isRead }) => isRead),
    ({ blob }) => blob,
  );
  const blobs = [...byBlob.keys()].filter((blob) => blob !== undefined);
  await reader.blobs(blobs, (blob, content) => {
    for (const each of byBlob.get(blob) ?? []) {
      each.found = typeof content === 'string' ? content : findSuppressions(each.path, content);
    }
  });
  return files;
}

/** Makes the index describe another head. Every commit that enters must have been saved. */
export function moveView(file: IndexFile, move: Move): void {
  const isAfresh = move.from === undefined;
  if (isAfresh) {
    file.run('update commits set live = 0 where live');
    file.run('update paths set blob = null, unread = null where blob is not null');
    file.run('delete from suppressions');
  }
  const flipped = [...setLive(file, move.leaving, 0), ...setLive(file, move.entering, 1)];
  const changed = saveHeadFiles(file, move.files);
  refreshFiles(file, isAfresh ? 'all' : [...changed, ...pathsTouchedBy(file, flipped)]);
  // A merge can bring in an older commit that an earlier revert turns out to name.
  linkReverts(file, flipped.length === 1 && move.leaving.length === 0 ? flipped : undefined);
  judgeReverts(file);
  const commitCount =
    (isAfresh ? 0 : file.state.commitCount) + move.entering.length - move.leaving.length;
  file.run('update state set head = ?, commit_count = ?, settled = 0', move.to, commitCount);
}

function setLive(file: IndexFile, shas: readonly string[], live: number): number[] {
  const sql = `update commits set live = ? where sha in ${LIST} returning id value`;
  return file.column(sql, live, JSON.stringify(shas));
}

function pathsTouchedBy(file: IndexFile, commitIds: readonly number[]): number[] {
  const list = JSON.stringify(commitIds);
  return file.column(
    `select path value from changes where commit_id in ${LIST}
     union select source from changes where commit_id in ${LIST} and source is not null`,
    list,
    list,
  );
}

function saveHeadFiles(file: IndexFile, files: readonly HeadFile[]): number[] {
  const pathId = pathIds(file);
  return files.map(({ path, blob, found }) => {
    const id = pathId(path);
    const [unread, suppressions] = typeof found === 'string' ? [found, []] : [null, found];
    file.run('update paths set blob = ?, unread = ? where id = ?', blob ?? null, unread, id);
    file.run('delete from suppressions where path = ?', id);
    for (const { line, kind, category, conditional, site } of suppressions) {
      const sql = 'insert into suppressions values (?, ?, ?, ?, ?, ?)';
      file.run(sql, id, line, kind, category, Number(conditional), site);
    }
    return id;
  });
}
