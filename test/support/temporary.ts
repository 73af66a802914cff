import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cleanUps: (() => unknown)[] = [];

/** Runs after the current test, last registered first. */
export function afterTest(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) {
    await cleanUp();
  }
});

export function temporaryDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'devlog-test-')));
  afterTest(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}
