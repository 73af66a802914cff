/** A commit message can be any size, and what follows its first pages says nothing of use. */
export const FIELD_BYTES = 65_536;

const NUL = 0;
const NOTHING = Buffer.alloc(0);

/**
 * Takes chunks of NUL-terminated UTF-8, cut anywhere, and hands over each field. Each is decoded by
 * itself: a path cut from a decoded chunk would keep all of it in memory while it is remembered.
 */
export function fieldParser(take: (field: string) => void): (chunk: Buffer) => void {
  let unfinished = NOTHING;

  function extend(chunk: Buffer, start: number, end: number): void {
    const room = FIELD_BYTES - unfinished.length;
    if (room > 0) {
      unfinished = Buffer.concat([unfinished, chunk.subarray(start, Math.min(end, start + room))]);
    }
  }

  function finish(chunk: Buffer, start: number, end: number): string {
    if (unfinished.length === 0) {
      return chunk.toString('utf8', start, Math.min(end, start + FIELD_BYTES));
    }
    extend(chunk, start, end);
    const field = unfinished.toString();
    unfinished = NOTHING;
    return field;
  }

  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(NUL); end >= 0; end = chunk.indexOf(NUL, start)) {
      take(finish(chunk, start, end));
      start = end + 1;
    }
    extend(chunk, start, chunk.length);
  };
}
