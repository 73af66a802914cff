import { groupBy } from '../../../platform/collections.js';
import { findSuppressions, type Suppression } from '../detectors/index.js';
import type { CheckFinding } from './findings.js';

/** Markers that can name the warnings they silence, each up to where its list starts. */
const OPENERS = [
  /noqa: ?/,
  /(?:type|pyright|ty): ?ignore\[/,
  /pylint: ?disable(?:-next)? ?= ?/,
  /eslint-disable(?:-next)?-line /,
  /nolint:/,
  /NOLINT(?:NEXTLINE)?\(/,
  /(?:rubocop|swiftlint):(?:disable|todo)\S* /,
  /\[allow\(/,
  /@Suppress(?:Warnings)?\(\{?/,
];
const NAME = String.raw`"?[\w@][\w@/:.-]*"?`;
const NAMED_WARNINGS = new RegExp(
  `(?:${OPENERS.map(({ source }) => source).join('|')})(${NAME}(?: ?, ?${NAME})*)`,
  'i',
);

/** A suppression that was there already, and now silences more: further warnings, or all. */
export function wideningsIn(path: string, before: Buffer, after: Buffer): CheckFinding[] {
  const earlier = groupBy(findSuppressions(path, before), ({ site }) => site);
  if (earlier.size === 0) {
    return [];
  }
  return findSuppressions(path, after).flatMap((fresh) => {
    const originals = earlier.get(fresh.site);
    if (!originals?.every((old) => isWider(fresh, old))) {
      return [];
    }
    const { kind, category, line, conditional, text } = fresh;
    return { kind, category, path, line, conditional, text: `${text} (was: ${originals[0].text})` };
  });
}

function isWider(fresh: Suppression, old: Suppression): boolean {
  return breadthOf(fresh) > breadthOf(old);
}

function breadthOf({ text }: Suppression): number {
  return NAMED_WARNINGS.exec(text)?.[1]?.split(',').length ?? Infinity;
}
