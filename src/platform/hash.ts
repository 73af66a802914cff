import { createHash } from 'node:crypto';

/** SHA-256 of compact JSON, in hex. Key order counts, so ids are built from arrays or literals. */
export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}
