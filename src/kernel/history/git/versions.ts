import { groupBy } from '../../../platform/collections.js';
import type { Content, SkipReason } from './blob-stream.js';
import type { FileChange } from './change-stream.js';
import type { ObjectReader } from './object-reader.js';

/** Both sides of a change, or why they cannot be had. */
export type Versions = { before: Buffer | undefined; after: Buffer | undefined } | SkipReason;

/** A blob that is not wanted again this soon is dropped and read afresh, which bounds memory. */
const CHANGES_A_BLOB_IS_HELD = 12;

export function toVersions(before: Content | undefined, after: Content | undefined): Versions {
  if (typeof before === 'string') {
    return before;
  }
  return typeof after === 'string' ? after : { before, after };
}

/**
 * Reads path by path, where one change's result is the next one's start. So nearly every blob is
 * read once and dropped at once, and git finds each delta's base in its cache.
 */
export async function readVersions<Change extends FileChange>(
  reader: ObjectReader,
  changes: readonly Change[],
  take: (change: Change, versions: Versions) => void,
): Promise<void> {
  // Packs keep the newest version whole and older ones as deltas, so the newest is read first.
  const ordered = [...groupBy(changes.toReversed(), ({ path }) => path).values()].flat();
  const { reads, releases } = planReads(ordered);
  const held = new Map<string, Content>();
  const isReady = (id: string | undefined): boolean => id === undefined || held.has(id);
  const contentOf = (id?: string): Content | undefined => (id === undefined ? id : held.get(id));

  let next = 0;
  await reader.blobs(reads, (id, content) => {
    held.set(id, content);
    for (let change = ordered[next]; change; change = ordered[next]) {
      if (!isReady(change.before) || !isReady(change.after)) {
        return;
      }
      take(change, toVersions(contentOf(change.before), contentOf(change.after)));
      releases[next]?.forEach((spent) => held.delete(spent));
      next += 1;
    }
  });
}

function planReads(ordered: readonly FileChange[]): { reads: string[]; releases: string[][] } {
  const reads: string[] = [];
  const releases: string[][] = [];
  const lastUse = new Map<string, number>();
  const release = (place: number, id: string): void => {
    (releases[place] ??= []).push(id);
  };
  function use(id: string | undefined, place: number): void {
    if (id === undefined) {
      return;
    }
    const earlier = lastUse.get(id);
    if (earlier === undefined) {
      reads.push(id);
    } else if (place - earlier > CHANGES_A_BLOB_IS_HELD) {
      release(earlier, id);
      reads.push(id);
    }
    lastUse.set(id, place);
  }
  ordered.forEach(({ after, before }, place) => {
    use(after, place);
    use(before, place);
  });
  lastUse.forEach(release);
  return { reads, releases };
}
