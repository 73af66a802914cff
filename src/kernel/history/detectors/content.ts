import { compareAssertions } from './assertions/compare.js';
import { stylesOf } from './assertions/read.js';
import { canHoldFindings, classifyPath } from './paths.js';
import { RULES } from './rules/table.js';
import { hunksOf } from './source/region.js';
import { anyOf, fencesDiffer, signalsDiffer } from './source/signals.js';
import { Source } from './source/source.js';
import { compareSuppressions } from './suppressions/compare.js';
import { describeSite, sitesOn } from './suppressions/read.js';
import type { Comparison, Language, Suppression } from './types.js';
import { changedParts, linesWith, whole } from './version.js';

interface Plan {
  language: Language;
  suppressionSignals: RegExp;
  /** Undefined outside tests, where an assertion is a run-time check and no test. */
  assertionSignals: RegExp | undefined;
}

/** Nobody wrote a larger file by hand. */
const LARGEST_FILE = 8 * 1024 * 1024;
/** Git's own test for binary content is a NUL among this many bytes. */
const BINARY_PROBE = 8000;
const EMPTY = Buffer.alloc(0);
const NO_CHANGES: Comparison = Object.freeze({
  suppressionsAdded: [],
  suppressionsRemoved: [],
  assertionsAdded: [],
  assertionsRemoved: [],
  downgrades: [],
  weakenings: [],
});

const plans = new Map<string, Plan>();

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
  const isUnbalanced = texts.some((pair) => fencesDiffer(...pair));
  const differ = (signals: RegExp): boolean =>
    isUnbalanced || texts.some((pair) => signalsDiffer(...pair, signals));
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
  return content.length <= LARGEST_FILE && !content.subarray(0, BINARY_PROBE).includes(0);
}

function planFor(path: string): Plan | undefined {
  const kind = classifyPath(path);
  if (!canHoldFindings(kind)) {
    return undefined;
  }
  const { language } = kind;
  // Rust keeps its unit tests beside the code.
  const holdsTests = kind.class === 'test' || language === 'rust';
  const key = holdsTests ? `${language} tests` : language;
  const plan = plans.get(key) ?? {
    language,
    suppressionSignals: anyOf(RULES[language].map((rule) => rule.signal)),
    assertionSignals: holdsTests
      ? anyOf(stylesOf(language).map(({ signal }) => signal))
      : undefined,
  };
  plans.set(key, plan);
  return plan;
}
