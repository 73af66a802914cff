/** Below this many bytes, a loop is cheaper than one more native call. */
const SHORT_RUN = 128;

/** An offset into each of two versions. Views of the bytes would cost more than comparing them. */
export interface Place {
  before: number;
  after: number;
}

export interface Pair {
  before: Buffer;
  after: Buffer;
}

/** How many bytes are equal from `start` onwards, short of `end`. */
export function equalPrefix({ before, after }: Pair, start: Place, end: Place): number {
  const left = start.before;
  const right = start.after;
  let equal = 0;
  let most = Math.min(end.before - left, end.after - right);
  while (most - equal > SHORT_RUN) {
    const middle = (equal + most) >>> 1;
    if (before.compare(after, right + equal, right + middle, left + equal, left + middle) === 0) {
      equal = middle;
    } else {
      most = middle;
    }
  }
  while (equal < most && before[left + equal] === after[right + equal]) {
    equal += 1;
  }
  return equal;
}

/** How many bytes are equal from `end` backwards, as far as `start`. */
export function equalSuffix({ before, after }: Pair, start: Place, end: Place): number {
  const left = end.before;
  const right = end.after;
  let equal = 0;
  let most = Math.min(left - start.before, right - start.after);
  while (most - equal > SHORT_RUN) {
    const middle = (equal + most) >>> 1;
    if (before.compare(after, right - middle, right - equal, left - middle, left - equal) === 0) {
      equal = middle;
    } else {
      most = middle;
    }
  }
  while (equal < most && before[left - equal - 1] === after[right - equal - 1]) {
    equal += 1;
  }
  return equal;
}
