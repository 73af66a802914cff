import { currentSnapshots, DECLARATIONS } from './current.js';
import { compile } from './from-types.js';
import { recordUnlessBroken } from './promised.js';

/** For scripts/record-promises.mjs. */
export async function record(write: Parameters<typeof recordUnlessBroken>[1]): Promise<string[]> {
  return recordUnlessBroken(await currentSnapshots(compile(Object.values(DECLARATIONS))), write);
}
