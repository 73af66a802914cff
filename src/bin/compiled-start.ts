import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadCompiled } from '../platform/compiled-module.js';
import { Environment } from '../platform/environment.js';
import type * as CommandLine from '../surfaces/cli/command-line.js';
import type { Program } from '../surfaces/program.js';

/** Runs a command from the code that V8 compiled in an earlier run. */
export async function startCompiled(
  program: Program,
  command: string,
  words: string[],
): Promise<number> {
  const environment = new Environment(process.env, process.cwd(), program.directory);
  // Node's own variable for such a folder, which several homes can then share.
  const shared = environment.variables.NODE_COMPILE_CACHE;
  const folder = shared ? join(shared, 'devlog') : join(environment.cacheDirectory, 'compiled');
  // V8 keeps only the functions that have run, and each command runs others.
  const compiled = loadCompiled(join(program.directory, 'commands.cjs'), join(folder, command));
  const exitCode = await (compiled.exports as typeof CommandLine).runCommandLine(program, words);
  // Help compiles too little to be worth keeping, and a command that made no home leaves nothing.
  const isTypical = exitCode === 0 && !words.some((word) => /^(?:help|--help|-h)$/.test(word));
  if (isTypical && existsSync(environment.dataDirectory)) {
    compiled.keepCompiled();
  }
  return exitCode;
}
