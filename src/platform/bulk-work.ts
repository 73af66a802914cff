/**
 * For seconds of work through many small functions. V8 would compile each again into every caller,
 * which takes a second core from git and costs more than it saves before the work is over.
 */
export async function inBulk(work: () => Promise<void>): Promise<void> {
  // Not imported, since loading it would slow every start.
  const v8 = process.getBuiltinModule('node:v8');
  v8.setFlagsFromString('--no-turbo-inlining');
  try {
    await work();
  } finally {
    // Compiled code that is kept for the next start is valid only under the usual flags.
    v8.setFlagsFromString('--turbo-inlining');
  }
}
