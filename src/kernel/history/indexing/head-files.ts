import { groupBy, unique } from '../../../platform/collections.js';
import { findSuppressions, isScanned, type Suppression } from '../detectors/index.js';
import { saysItIsGenerated } from '../generated.js';
import type { SkipReason } from '../git/blob-stream.js';
import type { FileChange } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { type IndexFile, LIST } from './index-file.js';
import type { PathId } from './path-ids.js';

const FILES_IN_A_SMALL_MOVE = 20;

/** A file as it is at the new head. */
export interface HeadFile {
  readonly path: string;
  readonly blob: string | undefined;
  readonly isRead: boolean;
  isGenerated: boolean;
  found: readonly Suppression[] | SkipReason;
}

export async function readHeadFiles(
  reader: ObjectReader,
  changes: readonly FileChange[],
): Promise<HeadFile[]> {
  const files = changes.map(({ path, after, isRegular }): HeadFile => {
    return {
      path,
      blob: after,
      isRead: isRegular && isScanned(path),
      isGenerated: false,
      found: [],
    };
  });
  const byBlob = groupBy(
    files.filter(({ isRead }) => isRead),
    ({ blob }) => blob,
  );
  const blobs = [...byBlob.keys()].filter((blob) => blob !== undefined);
  await reader.blobs(unique([...blobs, ...versionsWantedNext(changes)]), (blob, content) => {
    for (const each of byBlob.get(blob) ?? []) {
      if (typeof content === 'string') {
        each.found = content;
      } else {
        each.isGenerated = saysItIsGenerated(content);
        each.found = each.isGenerated ? [] : findSuppressions(each.path, content);
      }
    }
  });
  return files;
}

/**
 * A small move is usually one commit, which is compared with these next. The reader keeps them,
 * and so git is started once less.
 */
function versionsWantedNext(changes: readonly FileChange[]): string[] {
  if (changes.length > FILES_IN_A_SMALL_MOVE) {
    return [];
  }
  const scanned = changes.filter(({ path, isRegular }) => isRegular && isScanned(path));
  return scanned.flatMap(({ before }) => before ?? []);
}

/** Answers with their ids. */
export function saveHeadFiles(
  file: IndexFile,
  files: readonly HeadFile[],
  pathId: PathId,
): number[] {
  const ids = files.map(({ path }) => pathId(path));
  const rows = files.map(({ blob, isGenerated, found }, place) => [
    ids[place],
    blob,
    Number(isGenerated),
    typeof found === 'string' ? found : null,
  ]);
  file.run(
    `update paths set blob = value ->> 1, is_generated = value ->> 2, unread = value ->> 3
     from json_each(?) where paths.id = value ->> 0`,
    JSON.stringify(rows),
  );
  file.run(`delete from suppressions where path in ${LIST}`, JSON.stringify(ids));
  for (const { path, found } of files) {
    const suppressions = typeof found === 'string' ? [] : found;
    for (const { line, kind, category, conditional, site } of suppressions) {
      const sql = 'insert into suppressions values (?, ?, ?, ?, ?, ?)';
      file.run(sql, pathId(path), line, kind, category, Number(conditional), site);
    }
  }
  return ids;
}
