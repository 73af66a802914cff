import { spawnSync } from 'node:child_process';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DevLogError } from '../../platform/errors.js';
import { exists, unlessMissing } from '../../platform/files.js';
import { shellQuote } from '../../platform/text.js';

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|json)$/;

/** Runs the package's build unless it is current, since checks that pass on an old one mislead. */
export async function buildIfStale(directory: string, outputs: readonly string[]): Promise<void> {
  const builtAt = Math.min(...(await Promise.all(outputs.map(modifiedAt))));
  if (builtAt >= (await newestSource(directory, outputs))) {
    return;
  }
  // The build's own output goes to stderr, which leaves stdout to the result.
  const { status, error } = spawnSync('npm', ['run', 'build'], {
    cwd: directory,
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) {
    const fix = (await exists(join(directory, 'node_modules')))
      ? 'Mend what the build reports, and run this again.'
      : `Install its tools first: cd ${shellQuote(directory)} && npm install`;
    const message = `\`npm run build\` failed in ${directory}${error ? `: ${error.message}` : '.'}`;
    throw new DevLogError('ADAPTER_NOT_BUILT', message, fix);
  }
}

async function modifiedAt(path: string): Promise<number> {
  return (await unlessMissing(stat(path)))?.mtimeMs ?? -Infinity;
}

async function newestSource(directory: string, outputs: readonly string[]): Promise<number> {
  let newest = 0;
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    const isOutput = outputs.some((output) => `${output}/`.startsWith(`${path}/`));
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || isOutput) {
      continue;
    }
    if (entry.isDirectory()) {
      newest = Math.max(newest, await newestSource(path, outputs));
    } else if (SOURCE_FILE.test(entry.name)) {
      newest = Math.max(newest, await modifiedAt(path));
    }
  }
  return newest;
}
