import { compareAssertions } from './assertions/compare.js';
import { planFor } from './plan.js';
import { hunksOf, LINE_FEED } from './source/region.js';
import { fencesDiffer, signalsDiffer } from './source/signals.js';
import { Source } from './source/source.js';
import { compareSuppressions } from './suppressions/compare.js';
import { describeSite, sitesOn } from './suppressions/read.js';
import type { Comparison, Suppression } from './types.js';
import { changedParts, linesWith, whole } from './version.js';

/** Nobody wrote a larger file by hand. */
const LARGEST_FILE = 8 * 1024 * 1024;
/** Git's own test for binary content is a NUL among this many bytes. */
const BINARY_PROBE = 8000;
/** A file this large with no more lines than this is minified. */
const MINIFIED = { bytes: 20_000, lines: 10 };
const EMPTY = Buffer.alloc(0);
const NO_CHANGES: Comparison = Object.freeze({
  suppressionsAdded: [],
  suppressionsRemoved: [],
  assertionsAdded: [],
  assertionsRemoved: [],
  downgrades: [],
  weakenings: [],
});

export function findSuppressions(path: string, content: Buffer): Suppression[] {
  const plan = planFor(path);
  if (!plan || !isReadable(content)) {
    return [];
  }
  const source = new Source(content, plan.language);
  const lines = linesWith(plan.suppressionSignals, whole(source));
  return sitesOn(source, lines).map((site) => describeSite(site, source));
}

/**
 * Runs for every changed file of every commit, so each step does the least that can rule out a
 * finding: skip equal bytes, compare the lines that hold a signal, and only then lex.
 */
export function compareVersions(
  path: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
): Comparison {
  const plan = planFor(path);
  if (!plan) {
    return NO_CHANGES;
  }
  const earlier = before && isReadable(before) ? before : EMPTY;
  const later = after && isReadable(after) ? after : EMPTY;
  const hunks = hunksOf(earlier, later);
  const texts = hunks.map((hunk): [string, string] => [
    earlier.toString('latin1', hunk.before.start, hunk.before.end),
    later.toString('latin1', hunk.after.start, hunk.after.end),
  ]);
  const isUnbalanced = texts.some((pair) => fencesDiffer(...pair, plan.fences));
  const differ = (signals: RegExp): boolean =>
    isUnbalanced || texts.some((pair) => signalsDiffer(...pair, signals, plan.fences));
  const { language, suppressionSignals, assertionSignals } = plan;
  const suppressionsDiffer = differ(suppressionSignals);
  const assertionsDiffer = assertionSignals !== undefined && differ(assertionSignals);
  if (!suppressionsDiffer && !assertionsDiffer) {
    return NO_CHANGES;
  }
  const [old, fresh] = changedParts(
    new Source(earlier, language),
    new Source(later, language),
    hunks,
  );
  return {
    ...NO_CHANGES,
    ...(suppressionsDiffer && compareSuppressions(old, fresh, suppressionSignals)),
    ...(assertionsDiffer && compareAssertions(old, fresh, assertionSignals)),
  };
}

function isReadable(content: Buffer): boolean {
  const isBinary = content.subarray(0, BINARY_PROBE).includes(0);
  return content.length <= LARGEST_FILE && !isBinary && !isMinified(content);
}

function isMinified(content: Buffer): boolean {
  if (content.length < MINIFIED.bytes) {
    return false;
  }
  let next = 0;
  for (let lines = 0; lines < MINIFIED.lines; lines += 1) {
    next = content.indexOf(LINE_FEED, next) + 1;
    if (next === 0) {
      return true;
    }
  }
  return false;
}
