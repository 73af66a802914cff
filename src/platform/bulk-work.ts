import { createRequire } from 'node:module';
import type * as V8 from 'node:v8';

/** V8's flags for long work, each with its usual setting. */
type Tuning = readonly [during: string, usual: string];

/** Compiling each small function again into every caller takes more time than it gives back. */
const NO_INLINING: Tuning = ['--no-turbo-inlining', '--turbo-inlining'];
/** From Node 24, the young heap would grow by 100 MiB more, and be no faster for it. */
const STEADY_HEAP: Tuning = ['--semi-space-growth-factor=1', '--semi-space-growth-factor=2'];

const TUNINGS =
  Number.parseInt(process.versions.node) < 24 ? [NO_INLINING] : [NO_INLINING, STEADY_HEAP];

/** For seconds of work that runs through many functions and much short-lived data. */
export async function inBulk(work: () => Promise<void>): Promise<void> {
  // Not imported, since loading it would slow every start.
  const v8 = createRequire(process.execPath)('node:v8') as typeof V8;
  TUNINGS.forEach(([during]) => v8.setFlagsFromString(during));
  try {
    await work();
  } finally {
    // Compiled code that is kept for the next start is valid only under the usual flags.
    TUNINGS.forEach(([, usual]) => v8.setFlagsFromString(usual));
  }
}
