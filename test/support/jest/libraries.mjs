import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** Together they are some 350 modules, which jest would resolve and link anew for every test file. */
const LIBRARIES = ['kysely', 'zod', 'zod/v4', 'zod/v4/core'];

/** Bundles them once for each set of installed packages, and answers with jest's map to the bundles. */
export function bundledLibraries() {
  const installed = readFileSync(join(ROOT, 'node_modules/.package-lock.json'));
  const key = createHash('sha256').update(installed).update(LIBRARIES.join()).digest('hex');
  const folder = join(ROOT, 'node_modules/.cache/devlog-tests', key.slice(0, 16));
  if (!existsSync(folder)) {
    bundleInto(folder);
  }
  return Object.fromEntries(LIBRARIES.map((name) => [`^${name}$`, join(folder, `${name}.mjs`)]));
}

/** The folder appears whole, since another run may be starting too. */
function bundleInto(folder) {
  mkdirSync(dirname(folder), { recursive: true });
  const temporary = mkdtempSync(`${folder}-`);
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: LIBRARIES.map((name) => ({ in: name, out: name })),
    outdir: temporary,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
  });
  try {
    renameSync(temporary, folder);
  } catch (error) {
    rmSync(temporary, { recursive: true });
    if (!existsSync(folder)) {
      throw error;
    }
  }
}
