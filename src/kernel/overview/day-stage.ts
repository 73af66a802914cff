import * as z from 'zod';
import type { VersionMark } from '../drafts/draft-store.js';
import type { Delivery } from '../publishing/delivery.js';

/** `unfinished` is a publication that was begun, and has an item that failed or is in doubt. */
export const stageSchema = z.enum(['drafted', 'rejected', 'approved', 'published', 'unfinished']);

export type Stage = z.infer<typeof stageSchema>;

/** From the ledger alone: asking every destination about a year of days would take minutes. */
export function stageOf(versions: readonly VersionMark[], ledger: readonly Delivery[]): Stage {
  if (versions.at(-1)?.status === 'PENDING') {
    return 'drafted';
  }
  const approved = versions.findLast(({ status }) => status === 'APPROVED');
  if (approved === undefined) {
    return 'rejected';
  }
  const current = ledger.filter(
    ({ wanted, verdict }) => wanted.draftVersion >= approved.number && verdict !== 'skip',
  );
  if (current.some((delivery) => delivery.consentId !== undefined && !isInPlace(delivery))) {
    return 'unfinished';
  }
  return current.some(isInPlace) ? 'published' : 'approved';
}

function isInPlace({ state, copy, wanted }: Delivery): boolean {
  return state === 'delivered' && copy?.revision === wanted.revision;
}
