import './uncompiled-schemas.js';
import { openHistoryKernel } from '../../app/history-kernel.js';
import type { Program } from '../program.js';
import { addHistory } from './history.js';
import { Session } from './session.js';

/** `devlog history …` alone. The build makes this a file of its own, for `loadCompiled`. */
export function runCommandLine(program: Program, words: string[]): Promise<number> {
  const session = new Session(program, openHistoryKernel);
  const devlog = session.newCommand('devlog').version(program.version);
  addHistory(devlog, session);
  return session.execute(devlog, words);
}
