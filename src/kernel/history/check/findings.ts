import * as z from 'zod';
import { coverageShape, renderSkipped, skippedShape } from '../answers/coverage.js';
import { counted } from '../counted.js';
import type { NetEffect } from '../net-effect.js';
import { short, shownPath, UNTRUSTED } from '../repository-text.js';

const findingSchema = z.object({
  kind: z.string(),
  category: z.string(),
  path: z.string(),
  /** On disk, except that a removed assertion's line is in the base. */
  line: z.number(),
  text: z.string(),
  conditional: z.boolean().optional(),
  /** The revert that took this code out. */
  sha: z.string().optional(),
});

export const checkSchema = z.object({
  ...coverageShape,
  ...skippedShape,
  base: z.string().nullable(),
  total: z.number(),
  findings: z.array(findingSchema),
});

export type Check = z.infer<typeof checkSchema>;
export type CheckFinding = z.infer<typeof findingSchema>;

export function findingsOf({ added, downgrades, weakenings, losses }: NetEffect): CheckFinding[] {
  const category = 'weakened assertion';
  const weakened = [...downgrades, ...weakenings].map(({ before, text, ...place }) => {
    return { ...place, category, text: before === undefined ? text : `${text} (was: ${before})` };
  });
  const removed = losses.map(({ path, line, amount, isDeleted }) => {
    const text = `${counted(amount, 'assertion')} removed${isDeleted ? ' with the file' : ''}`;
    return { kind: 'assertions-removed', category, path, line, text };
  });
  return [...added, ...weakened, ...removed];
}

export function renderCheck(check: Check): string {
  const { base, total, findings } = check;
  const against = base === null ? '' : ` since ${short(base)}`;
  const shown = total > findings.length ? `; the first ${findings.length} are here` : '';
  return [
    total === 0
      ? `Nothing silenced, weakened or retried${against}.`
      : `${counted(total, 'finding')}${against}${shown}.`,
    ...findings.map(
      ({ path, line, kind, conditional, text }) =>
        `${shownPath(path)}:${line}: ${kind}${conditional ? ' (conditional)' : ''}: ${text}`,
    ),
    ...renderSkipped(check, 'file'),
    // With nothing quoted from the repository, there is nothing to warn of.
    ...check.notices.filter((notice) => notice !== UNTRUSTED || total + check.skippedCount > 0),
  ].join('\n');
}
