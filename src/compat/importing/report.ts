import * as z from 'zod';
import { count } from '../../platform/text.js';

export const reportSchema = z.object({
  source: z.string(),
  dryRun: z.boolean(),
  /** By kind of record. */
  added: z.record(z.string(), z.number()),
  /** Those that DevLog already had. */
  present: z.record(z.string(), z.number()),
  /** What is done outside the database. */
  changes: z.array(z.string()),
  /** What was left out, and what is left for the user to do. */
  notes: z.array(z.string()),
});

export type Report = z.infer<typeof reportSchema>;

export function newReport(source: string, dryRun: boolean): Report {
  return { source, dryRun, added: {}, present: {}, changes: [], notes: [] };
}

export function tally(report: Report, kind: string, isNew: boolean): void {
  const counts = isNew ? report.added : report.present;
  counts[kind] = (counts[kind] ?? 0) + 1;
}

export function renderReport({ source, dryRun, added, present, changes, notes }: Report): string {
  const amounts = (counts: Report['added']): string =>
    Object.entries(counts)
      .map(([kind, amount]) => count(amount, kind))
      .join(', ');
  return [
    `${dryRun ? 'Would import' : 'Imported'} from ${source}: ${amounts(added) || 'no new record'}.`,
    ...(amounts(present) ? [`Already here: ${amounts(present)}.`] : []),
    ...changes.map((change) => `${dryRun ? 'To do' : 'Done'}: ${change}.`),
    ...notes,
    ...(dryRun ? ['This was a dry run. Nothing was changed.'] : []),
  ].join('\n');
}
