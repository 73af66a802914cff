import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Environment } from '../../platform/environment.js';
import { hasCode, messageOf } from '../../platform/errors.js';
import type { Program } from '../program.js';
import { type Hook, readEvent } from './protocol.js';

const DEADLINE_MS = 8000;

const HOOKS = new Map<string, () => Promise<Hook>>([
  ['session-start', async () => (await import('./session.js')).sessionStart],
  ['pre-edit', async () => (await import('./pre-edit.js')).preEdit],
  ['stop', async () => (await import('./session.js')).stop],
  ['session-end', async () => (await import('./session.js')).sessionEnd],
]);

/** Never answers 2, as other commands do for wrong usage: a host takes that for "block". */
export async function runHook(program: Program, [name = '', ...flags]: string[]): Promise<number> {
  const load = HOOKS.get(name);
  if (load === undefined) {
    process.stderr.write(`devlog: name a hook: ${[...HOOKS.keys()].join(', ')}.\n`);
    return 1;
  }
  try {
    const environment = new Environment(process.env, process.cwd(), program.directory);
    const answer = await Promise.race([answerOf(load, environment, flags), deadline()]);
    if (answer !== undefined) {
      program.stdout.write(`${JSON.stringify(answer)}\n`);
    }
  } catch (error) {
    if (!hasCode(error, 'NOT_A_REPOSITORY')) {
      process.stderr.write(`devlog: the ${name} hook stepped aside: ${messageOf(error)}\n`);
    }
  }
  return 0;
}

async function answerOf(
  load: () => Promise<Hook>,
  environment: Environment,
  flags: string[],
): Promise<object | undefined> {
  const event = readEvent(await text(process.stdin), environment);
  // In a new, empty store no task would be in progress, and every edit would be refused.
  if (!existsSync(environment.statePath)) {
    throw new Error(`${environment.statePath} does not exist. Any other command creates it.`);
  }
  return (await load())({ environment, event, flags });
}

async function deadline(): Promise<never> {
  await sleep(DEADLINE_MS);
  throw new Error(`it had no answer within ${DEADLINE_MS / 1000} seconds.`);
}
