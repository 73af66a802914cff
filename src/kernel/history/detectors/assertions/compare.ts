import { surplus } from '../difference.js';
import type { Source } from '../source/source.js';
import type { AssertionChange, Comparison } from '../types.js';
import { linesWith, type Version, whole } from '../version.js';
import { compact } from './fragment.js';
import { type Assertion, assertionsOn } from './read.js';
import { commentedOut, looserChecks, tautologies } from './weakenings.js';

type Changes = Omit<Comparison, 'suppressionsAdded' | 'suppressionsRemoved'>;

const TEST_HEADER =
  /^\s*(?:(?:it|test|specify)[ (.]|(?:async )?(?:def|fn|func|fun) |(?:public )?void )/;
const LONGEST_TEST = 40;

export function compareAssertions(before: Version, after: Version, signals: RegExp): Changes {
  const old = { source: before.source, lines: linesWith(signals, before) };
  const fresh = { source: after.source, lines: linesWith(signals, after) };
  const earlier = assertionsOn(old.source, old.lines);
  const later = assertionsOn(fresh.source, fresh.lines);
  const added = surplus(later, earlier, keyOf);
  const removed = surplus(earlier, later, keyOf);
  const lost =
    removed.length > added.length && after.source.text !== ''
      ? surplus(removed, removedRepeats(removed, old.source, fresh.source, signals), keyOf)
      : removed;
  const looser = removed.length > 0 && added.length > 0 ? looserChecks(removed, added) : undefined;
  const weakenings = [
    ...(looser?.weakenings ?? []),
    ...(removed.length > 0 ? commentedOut(removed, old, fresh) : []),
    ...tautologies(added),
  ];
  return {
    assertionsAdded: added.map(changeOf),
    assertionsRemoved: lost.map(changeOf),
    downgrades: (looser?.downgrades ?? []).toSorted(byLine),
    weakenings: weakenings.sort(byLine),
  };
}

/** Deleting the second copy of a test loses nothing. */
function removedRepeats(
  removed: Assertion[],
  before: Source,
  after: Source,
  signals: RegExp,
): Assertion[] {
  const lines = new Set(removed.map(({ line }) => before.raw(line).trim()));
  const remaining = testsIn(after, signals, lines);
  const standing = new Set(remaining.map(({ body }) => body));
  return surplus(testsIn(before, signals, lines), remaining, ({ body }) => body)
    .filter(({ body }) => standing.has(body))
    .map(({ assertion }) => assertion);
}

/** Each assertion on a line like one of these, with the steps that lead from its test's header to it. */
function testsIn(
  source: Source,
  signals: RegExp,
  like: ReadonlySet<string>,
): { assertion: Assertion; body: string }[] {
  const lines = linesWith(signals, whole(source)).filter((line) =>
    like.has(source.raw(line).trim()),
  );
  return assertionsOn(source, lines).flatMap((assertion) => {
    const { line, key } = assertion;
    for (let header = line - 1; header >= Math.max(line - LONGEST_TEST, 0); header -= 1) {
      if (TEST_HEADER.test(source.raw(header))) {
        const steps = compact(source.raw(header + 1, line - header - 1));
        return [{ assertion, body: steps + key }];
      }
    }
    return [];
  });
}

function keyOf({ key }: Assertion): string {
  return key;
}

function changeOf({ line, style }: Assertion): AssertionChange {
  return { line: line + 1, kind: style.kind };
}

function byLine(first: { line: number }, second: { line: number }): number {
  return first.line - second.line;
}
