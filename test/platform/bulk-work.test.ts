import { cachedDataVersionTag } from 'node:v8';
import { inBulk } from '../../src/platform/bulk-work.js';

// The tag is a hash of V8's flags, and compiled code that was kept under another is refused.
test("changes V8's flags for the work alone, even if it fails", async () => {
  const usual = cachedDataVersionTag();
  let during;
  const work = inBulk(async () => {
    during = cachedDataVersionTag();
    throw new Error('Failed');
  });
  await expect(work).rejects.toThrow('Failed');
  expect(during).not.toBe(usual);
  expect(cachedDataVersionTag()).toBe(usual);
});
