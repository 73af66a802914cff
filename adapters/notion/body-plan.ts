export interface PlacedBlock {
  readonly id: string;
  readonly digest: string;
}

export type Step =
  | { readonly kind: 'remove'; readonly id: string }
  /** The wanted blocks from `start` up to `end` go behind `afterId`, or with none at the top. */
  | { readonly kind: 'insert'; readonly afterId?: string; readonly start: number; end: number };

/**
 * The fewest changes that turn one body into the other, from the top down. In that order, planning
 * again after some of the steps gives exactly the rest, which shows where a write was interrupted.
 */
export function planBody(placed: readonly PlacedBlock[], wanted: readonly string[]): Step[] {
  const common = commonLengths(placed, wanted);
  const steps: Step[] = [];
  let afterId: string | undefined;
  let row = 0;
  let column = 0;
  while (row < placed.length || column < wanted.length) {
    const block = placed[row];
    if (block && block.digest === wanted[column]) {
      afterId = block.id;
      row += 1;
      column += 1;
    } else if (block && common(row + 1, column) === common(row, column)) {
      steps.push({ kind: 'remove', id: block.id });
      row += 1;
    } else {
      addInsertion(steps, afterId, column);
      column += 1;
    }
  }
  return steps;
}

function addInsertion(steps: Step[], afterId: string | undefined, index: number): void {
  const last = steps.at(-1);
  if (last?.kind === 'insert' && last.end === index) {
    last.end += 1;
  } else {
    steps.push({ kind: 'insert', afterId, start: index, end: index + 1 });
  }
}

/** The length of the longest common subsequence of the two lists, from any pair of positions on. */
function commonLengths(
  placed: readonly PlacedBlock[],
  wanted: readonly string[],
): (row: number, column: number) => number {
  const width = wanted.length + 1;
  const lengths = new Uint16Array((placed.length + 1) * width);
  const at = (row: number, column: number): number => lengths[row * width + column] ?? 0;
  for (let row = placed.length - 1; row >= 0; row -= 1) {
    for (let column = wanted.length - 1; column >= 0; column -= 1) {
      lengths[row * width + column] =
        placed[row]?.digest === wanted[column]
          ? at(row + 1, column + 1) + 1
          : Math.max(at(row + 1, column), at(row, column + 1));
    }
  }
  return at;
}
