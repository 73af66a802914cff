import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { breaksOf } from './breaks.js';
import type { Snapshot } from './shape.js';

export const SNAPSHOTS = 'test/promises/snapshots';

export function readSnapshots(folder = SNAPSHOTS): Record<string, Snapshot> {
  const entries = readdirSync(folder).map((file) => [
    basename(file, '.json'),
    JSON.parse(readFileSync(join(folder, file), 'utf8')),
  ]);
  return Object.fromEntries(entries);
}

/** Writes what is there now, or else nothing, and answers with the breaks that stopped it. */
export async function recordUnlessBroken(
  current: Record<string, Snapshot>,
  write: (path: string, snapshot: Snapshot) => unknown,
  folder = SNAPSHOTS,
): Promise<string[]> {
  const breaks = Object.entries(readSnapshots(folder)).flatMap(([name, promised]) =>
    breaksOf(promised, current[name] ?? {}).map((each) => `${name}: ${each}`),
  );
  if (breaks.length === 0) {
    for (const [name, snapshot] of Object.entries(current)) {
      await write(join(folder, `${name}.json`), snapshot);
    }
  }
  return breaks;
}
