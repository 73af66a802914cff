import { readFile } from 'node:fs/promises';
import { toDevLogError } from '../../src/platform/errors.js';

test.each([
  ['is too long', 'a'.repeat(5000), 'Give a shorter path.'],
  ['fails for another reason', '.', 'Check the permissions'],
])('a path that %s gets its own fix', async (_reason, path, fix) => {
  const error = await readFile(path).catch(toDevLogError);
  expect(error).toMatchObject({ code: 'STORAGE_ERROR', fix: expect.stringContaining(fix) });
});
