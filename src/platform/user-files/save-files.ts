import type { FileChange, UserFile } from './user-file.js';

/** Receipts go first, so that an interrupted run loses nothing that it displaced. */
export async function saveInstalled(files: readonly UserFile[]): Promise<FileChange[]> {
  const changed = await changedAndWritable(files);
  if (changed.length > 0) {
    await Promise.all(files.map(({ receipt }) => receipt.save()));
  }
  return saveEach(changed);
}

/** Receipts go last, for the same reason. Those of files that are only `restored` stay. */
export async function saveUndone(
  files: readonly UserFile[],
  restored: readonly UserFile[] = [],
): Promise<FileChange[]> {
  const changes = await saveEach(await changedAndWritable([...restored, ...files]));
  await Promise.all(files.map(({ receipt }) => receipt.discard()));
  return changes;
}

/** Every file is checked before any is written, so that a refusal leaves nothing half done. */
async function changedAndWritable(files: readonly UserFile[]): Promise<UserFile[]> {
  const changed = files.filter((file) => file.isChanged);
  await Promise.all(changed.map((file) => file.assertWritable()));
  return changed;
}

async function saveEach(files: readonly UserFile[]): Promise<FileChange[]> {
  const changes = [];
  for (const file of files) {
    changes.push(await file.save());
  }
  return changes;
}
