// Everything here is pure and synchronous, so that it can run in a worker thread.
export { compareVersions, findSuppressions } from './content.js';
export { isFix, isSecurityRelated } from './messages/intent.js';
export { readRevert } from './messages/revert.js';
export { classifyPath, isScanned } from './paths.js';
export type * from './types.js';
