import { StringDecoder } from 'node:string_decoder';

/** A commit message can be any size, and what follows its first pages says nothing of use. */
export const FIELD_LENGTH = 65_536;

/** Takes chunks of NUL-terminated UTF-8, cut anywhere, and hands over each field. */
export function fieldParser(take: (field: string) => void): (chunk: Buffer) => void {
  const decoder = new StringDecoder('utf8');
  let unfinished = '';
  return (chunk) => {
    const pieces = decoder.write(chunk).split('\0');
    const last = pieces.pop() ?? '';
    for (const piece of pieces) {
      take((unfinished + piece).slice(0, FIELD_LENGTH));
      unfinished = '';
    }
    if (unfinished.length < FIELD_LENGTH) {
      unfinished += last;
    }
  };
}
