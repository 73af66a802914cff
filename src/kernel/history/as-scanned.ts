import { isScanned } from './detectors/index.js';
import type { FileChange } from './git/change-stream.js';

/**
 * A test that is renamed to `.bak` has stopped running as surely as if it were deleted. So a rename
 * out of the files that are scanned is read as a deletion, and one into them as an addition.
 */
export function asScanned(change: FileChange): FileChange {
  const { path, source } = change;
  if (source === undefined || isScanned(source) === isScanned(path)) {
    return change;
  }
  return isScanned(path)
    ? { ...change, source: undefined, before: undefined }
    : { ...change, source: undefined, path: source, after: undefined };
}
