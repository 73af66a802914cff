import { equalPrefix, equalSuffix } from './equal-bytes.js';
import { REACH } from './source.js';

/** Byte offsets, from the start of one line to the start of another or the end of the file. */
export interface Region {
  start: number;
  end: number;
}

export interface Hunk {
  before: Region;
  after: Region;
}

/** Bytes that are the same in both versions. */
interface Run {
  before: number;
  after: number;
  length: number;
}

export const LINE_FEED = 10;
const ANCHOR_LENGTH = 64;
const FIRST_GAP = 128;
/** Searching a shorter run costs less than cutting it out. */
const SHORTEST_RUN = 256;

/**
 * Where two versions differ, with enough lines on either side for every rule that reads them.
 * It is no minimal diff: all that matters is that what lies between hunks is equal.
 */
export function hunksOf(before: Buffer, after: Buffer): Hunk[] {
  const hunks: Hunk[] = [];
  let from = { before: 0, after: 0 };
  for (const run of equalRuns(before, after)) {
    const bytes = before.subarray(run.before, run.before + run.length);
    const startsBoth = run.before === 0 && run.after === 0;
    const skipFrom = startsBoth ? 0 : afterFirstLines(bytes);
    const endsBoth =
      run.before + run.length === before.length && run.after + run.length === after.length;
    const skipTo = endsBoth ? run.length : beforeLastLines(bytes);
    if (skipFrom < skipTo) {
      hunks.push({
        before: { start: from.before, end: run.before + skipFrom },
        after: { start: from.after, end: run.after + skipFrom },
      });
      from = { before: run.before + skipTo, after: run.after + skipTo };
    }
  }
  hunks.push({
    before: { start: from.before, end: before.length },
    after: { start: from.after, end: after.length },
  });
  return hunks.filter((hunk) => !isEmpty(hunk.before) || !isEmpty(hunk.after));
}

function equalRuns(before: Buffer, after: Buffer): Run[] {
  const prefix = equalPrefix(before, after);
  const suffix = equalSuffix(before.subarray(prefix), after.subarray(prefix));
  const left = before.subarray(0, before.length - suffix);
  const right = after.subarray(0, after.length - suffix);
  const runs: Run[] = [];
  let run: Run | undefined = { before: 0, after: 0, length: prefix };
  for (; run; run = nextRun(left, right, run)) {
    runs.push(run);
  }
  runs.push({ before: left.length, after: right.length, length: suffix });
  return runs.filter(({ length }) => length >= SHORTEST_RUN);
}

/** Looks for a piece of `after` in `before`. Gap and window double together, so time is linear. */
function nextRun(before: Buffer, after: Buffer, last: Run): Run | undefined {
  const left = before.subarray(last.before + last.length);
  const right = after.subarray(last.after + last.length);
  for (let gap = FIRST_GAP; gap + ANCHOR_LENGTH <= right.length; gap *= 2) {
    const anchor = right.subarray(gap, gap + ANCHOR_LENGTH);
    const found = left.subarray(0, 8 * gap).indexOf(anchor);
    if (found >= 0) {
      const behind = equalSuffix(left.subarray(0, found), right.subarray(0, gap));
      const ahead = equalPrefix(left.subarray(found), right.subarray(gap));
      return {
        before: last.before + last.length + found - behind,
        after: last.after + last.length + gap - behind,
        length: behind + ahead,
      };
    }
  }
  return undefined;
}

function afterFirstLines(run: Buffer): number {
  let next = 0;
  for (let lines = 0; lines <= REACH; lines += 1) {
    const feed = run.indexOf(LINE_FEED, next);
    next = feed < 0 ? run.length : feed + 1;
  }
  return next;
}

function beforeLastLines(run: Buffer): number {
  let feed = run.length;
  for (let lines = 0; lines <= REACH; lines += 1) {
    // A negative offset would search from the end.
    feed = feed > 0 ? run.lastIndexOf(LINE_FEED, feed - 1) : -1;
  }
  return feed + 1;
}

function isEmpty({ start, end }: Region): boolean {
  return start === end;
}
