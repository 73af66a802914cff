import { join } from 'node:path';
import { loadCompiled } from '../../platform/compiled-module.js';
import { Environment } from '../../platform/environment.js';
import type { Program } from '../program.js';
import type * as HistoryLine from './history-line.js';

const COMMANDS = ['query', 'audit', 'check'];

/** Agents run `devlog history` many times a session, so it starts from code that is already compiled. */
export async function startHistory(program: Program, words: string[]): Promise<number> {
  const { cacheDirectory } = new Environment(process.env, process.cwd(), program.directory);
  const command = COMMANDS.find((name) => name === words[1]) ?? 'digest';
  const compiled = loadCompiled(
    join(program.directory, 'history.cjs'),
    join(cacheDirectory, 'compiled', `history-${command}`),
  );
  const exitCode = await (compiled.exports as typeof HistoryLine).runHistoryLine(program, words);
  if (exitCode === 0 && !words.some((word) => /^(?:help|--help|-h|--version|-V)$/.test(word))) {
    compiled.keepCompiled();
  }
  return exitCode;
}
