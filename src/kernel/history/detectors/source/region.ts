import { REACH } from './source.js';

/** Byte offsets, from the start of one line to the start of another or the end of the file. */
export interface Region {
  start: number;
  end: number;
}

const LINE_FEED = 10;
/** Below this many bytes, a loop is cheaper than one more native call. */
const SHORT_RUN = 64;

/** Where two versions differ, with enough lines on either side for every rule that reads them. */
export function changedRegions(before: Buffer, after: Buffer): [Region, Region] {
  const shorter = Math.min(before.length, after.length);
  const prefix = equalPrefix(before, after, shorter);
  const suffix = equalSuffix(before, after, shorter - prefix);
  const start = linesBack(before, prefix);
  const tail = before.length - linesForward(before, before.length - suffix);
  return [
    { start, end: before.length - tail },
    { start, end: after.length - tail },
  ];
}

function equalPrefix(left: Buffer, right: Buffer, limit: number): number {
  let equal = 0;
  let most = limit;
  while (most - equal > SHORT_RUN) {
    const middle = (equal + most) >>> 1;
    if (left.compare(right, equal, middle, equal, middle) === 0) {
      equal = middle;
    } else {
      most = middle;
    }
  }
  while (equal < most && left[equal] === right[equal]) {
    equal += 1;
  }
  return equal;
}

function equalSuffix(left: Buffer, right: Buffer, limit: number): number {
  const leftEnd = left.length;
  const rightEnd = right.length;
  let equal = 0;
  let most = limit;
  while (most - equal > SHORT_RUN) {
    const middle = (equal + most) >>> 1;
    const from = rightEnd - middle;
    if (left.compare(right, from, rightEnd - equal, leftEnd - middle, leftEnd - equal) === 0) {
      equal = middle;
    } else {
      most = middle;
    }
  }
  while (equal < most && left[leftEnd - equal - 1] === right[rightEnd - equal - 1]) {
    equal += 1;
  }
  return equal;
}

function linesBack(content: Buffer, offset: number): number {
  let feed = offset;
  for (let lines = 0; lines <= REACH; lines += 1) {
    // A negative offset would search from the end.
    feed = feed > 0 ? content.lastIndexOf(LINE_FEED, feed - 1) : -1;
  }
  return feed + 1;
}

function linesForward(content: Buffer, offset: number): number {
  let next = offset;
  for (let lines = 0; lines <= REACH; lines += 1) {
    const feed = content.indexOf(LINE_FEED, next);
    next = feed < 0 ? content.length : feed + 1;
  }
  return next;
}
