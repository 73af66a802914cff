import { hasCommit } from '../repositories/checkout.js';
import {
  birthOf,
  birthOfRecord,
  changeOf,
  type CommitRecord,
  type Sighting,
} from './commit-identity.js';
import type { CommitReader } from './read-commits.js';

/**
 * Stored commits that only another machine has. One that was written in the same second as a commit
 * here would be taken for its earlier wording, and lost.
 */
export async function findStrangers(
  stored: readonly CommitRecord[],
  sightings: readonly Sighting[],
  readers: readonly CommitReader[],
): Promise<Set<string>> {
  const births = new Set(sightings.map(birthOf));
  const changes = new Set(sightings.map(changeOf));
  const strangers = new Set<string>();
  for (const record of stored) {
    if (births.has(birthOfRecord(record)) && !changes.has(record.body.change)) {
      const present = await Promise.all(
        readers.map(({ git, path }) => hasCommit(git, path, record.body.sha)),
      );
      if (!present.includes(true)) {
        strangers.add(record.id);
      }
    }
  }
  return strangers;
}
