/** Below this many bytes, a loop is cheaper than one more native call. */
const SHORT_RUN = 128;

/** How many bytes the two start with in common. */
export function equalPrefix(left: Buffer, right: Buffer): number {
  let equal = 0;
  let most = Math.min(left.length, right.length);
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

/** How many bytes the two end with in common. */
export function equalSuffix(left: Buffer, right: Buffer): number {
  const leftEnd = left.length;
  const rightEnd = right.length;
  let equal = 0;
  let most = Math.min(leftEnd, rightEnd);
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
