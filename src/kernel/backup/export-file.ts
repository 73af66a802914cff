import { createWriteStream } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DevLogError } from '../../platform/errors.js';
import { exists, unlessMissing } from '../../platform/files.js';

/** The file appears only when it is whole, so a failure never costs the export before this one. */
export async function writeExportFile(
  path: string,
  lines: AsyncIterable<string>,
  overwrite: boolean,
): Promise<void> {
  await assertFree(path, overwrite);
  const real = (await unlessMissing(fs.realpath(path))) ?? path;
  const temporary = `${real}.${crypto.randomUUID()}.tmp`;
  try {
    await pipeline(lines, createWriteStream(temporary, { mode: 0o600, flush: true }));
    await fs.rename(temporary, real);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}

async function assertFree(path: string, overwrite: boolean): Promise<void> {
  const existing = await unlessMissing(fs.stat(path));
  if (existing && !existing.isFile()) {
    const fix = 'Name a file, or leave the name out to write to stdout.';
    throw new DevLogError('INVALID_INPUT', `${path} is a folder or a device.`, fix);
  }
  if (existing && !overwrite) {
    const fix = 'Choose another name, or add --force to replace it.';
    throw new DevLogError('INVALID_INPUT', `${path} already exists.`, fix);
  }
  if (!(await exists(dirname(path)))) {
    throw new DevLogError('INVALID_INPUT', `There is no folder ${dirname(path)}.`, 'Create it.');
  }
}
