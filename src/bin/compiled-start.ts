import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadCompiled } from '../platform/compiled-module.js';
import { Environment } from '../platform/environment.js';
import type * as CommandLine from '../surfaces/cli/command-line.js';
import type { Program } from '../surfaces/program.js';

/** The others run rarely, run for long, or promise to write nothing, as the doctor does. */
const EVERYDAY_COMMANDS = [
  ...['today', 'note', 'draft', 'publish', 'status', 'reconcile', 'targets', 'standup', 'report'],
  ...['workflow', 'task', 'blocker', 'decision', 'history', 'call'],
  ...['setup', 'record', 'export', 'daemon', 'ui'],
];

const HELP = ['help', '--help', '-h', '--version', '-V'];

export interface Bundle {
  readonly file: string;
  /** V8 keeps only the functions that have run, so each command has compiled code of its own. */
  readonly compiledName: string;
}

/** Undefined for a command that is loaded as modules. */
export function bundleFor([command = '', subcommand = '']: string[]): Bundle | undefined {
  // Those two read or write more than the history, and need the whole kernel.
  if (command === 'history' && subcommand !== 'annotate' && subcommand !== 'brief') {
    const name = ['query', 'audit', 'check'].includes(subcommand) ? subcommand : 'digest';
    return { file: 'history.cjs', compiledName: `history-${name}` };
  }
  return EVERYDAY_COMMANDS.includes(command)
    ? { file: 'commands.cjs', compiledName: command }
    : undefined;
}

/** Runs a command from the code that V8 compiled in an earlier run. */
export async function startCompiled(
  program: Program,
  { file, compiledName }: Bundle,
  words: string[],
): Promise<number> {
  const environment = new Environment(process.env, process.cwd(), program.directory);
  // Node's own variable for such a folder, which several homes can then share.
  const shared = environment.variables.NODE_COMPILE_CACHE;
  const folder = shared ? join(shared, 'devlog') : join(environment.cacheDirectory, 'compiled');
  const compiled = loadCompiled(join(program.directory, file), join(folder, compiledName));
  const exitCode = await (compiled.exports as typeof CommandLine).runCommandLine(program, words);
  // Help compiles too little to be worth keeping, and a command that made no home leaves nothing.
  const isTypical = exitCode === 0 && !words.some((word) => HELP.includes(word));
  if (isTypical && existsSync(environment.dataDirectory)) {
    compiled.keepCompiled();
  }
  return exitCode;
}
