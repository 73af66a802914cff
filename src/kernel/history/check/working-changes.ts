import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chunks } from '../../../platform/collections.js';
import { unlessMissing } from '../../../platform/files.js';
import { type Content, MAXIMUM_BLOB_BYTES } from '../git/blob-stream.js';
import type { FileChange } from '../git/change-stream.js';
import type { ObjectReader } from '../git/object-reader.js';
import { toVersions, type Versions } from '../git/versions.js';

const FILES_AT_ONCE = 200;

/** Every wanted file that differs between the base and the disk, whether committed, staged or untracked. */
export async function* workingChanges(
  reader: ObjectReader,
  base: string | undefined,
  isWanted: (path: string) => boolean,
): AsyncGenerator<{ change: FileChange; versions: Versions }> {
  const [tracked, untracked] = await Promise.all([
    base === undefined ? [] : reader.uncommittedChanges(base),
    reader.fileNames(base === undefined ? ['--cached', '--others'] : ['--others']),
  ]);
  // A file that was only taken out of git's index is in both lists, and a conflicted one is in twice.
  const byPath = new Map([...untracked.map(asNew), ...tracked].map((each) => [each.path, each]));
  const changes = [...byPath.values()].filter(({ path, isRegular }) => isRegular && isWanted(path));
  for (const some of chunks(changes, FILES_AT_ONCE)) {
    const earlier = new Map<string | undefined, Content>();
    const ids = some.flatMap(({ before }) => before ?? []);
    await reader.blobs(ids, (id, content) => earlier.set(id, content));
    for (const change of some) {
      reader.signal.throwIfAborted();
      const after = await readRegularFile(join(reader.tree.root, change.path));
      yield { change, versions: toVersions(earlier.get(change.before), after) };
    }
  }
}

function asNew(path: string): FileChange {
  return { path, source: undefined, before: undefined, after: undefined, isRegular: true };
}

/** A symbolic link is never followed, since it could lead out of the repository. */
async function readRegularFile(path: string): Promise<Content | undefined> {
  const details = await unlessMissing(lstat(path));
  if (!details?.isFile()) {
    return undefined;
  }
  return details.size > MAXIMUM_BLOB_BYTES ? 'too large' : unlessMissing(readFile(path));
}
