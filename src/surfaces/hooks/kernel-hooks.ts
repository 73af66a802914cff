import type * as z from 'zod';
import { Dispatcher } from '../../app/dispatcher.js';
import { openKernel } from '../../app/kernel.js';
import type { Caller } from '../../kernel/caller.js';
import type { Operation } from '../../kernel/operation.js';
import { endSession, remindAgent } from '../../kernel/work/agents/operations.js';
import { startSession } from '../../kernel/work/operations.js';
import { Clock } from '../../platform/clock.js';
import { ensureDaemonIfWanted } from '../../platform/daemon/ensure-if-wanted.js';
import type { Environment } from '../../platform/environment.js';
import { assertStoreExists, type Hook, PATIENCE_MS } from './protocol.js';

export { tryKernel } from '../../app/kernel.js';

/** No person is at hand, so nothing can be consented to. */
const UNATTENDED: Caller = {
  confirm: { method: 'TERMINAL', ask: () => Promise.resolve(false) },
  signal: new AbortController().signal,
  progress: () => undefined,
};

export const sessionStart: Hook = async ({ environment, event }) => {
  const warnings = await ensureDaemonIfWanted(environment);
  const briefing = await run(environment, startSession, { repo: event.directory });
  const additionalContext = startSession.render(briefing);
  return {
    systemMessage: warnings.join('\n') || undefined,
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext },
  };
};

export const stop: Hook = async ({ environment, event }) => {
  if (event.isSecondStop) {
    return undefined;
  }
  const input = { repo: event.directory, sessionId: event.sessionId };
  const reminder = await run(environment, remindAgent, input);
  if (reminder.items.length === 0) {
    return undefined;
  }
  const text = remindAgent.render(reminder);
  return reminder.needsAgent ? { decision: 'block', reason: text } : { systemMessage: text };
};

export const sessionEnd: Hook = async ({ environment }) => {
  await run(environment, endSession, {});
  return undefined;
};

async function run<Input extends z.ZodObject, Output extends z.ZodObject, Service>(
  environment: Environment,
  operation: Operation<Input, Output, Service>,
  input: z.input<Input>,
): Promise<z.output<Output>> {
  assertStoreExists(environment);
  const clock = new Clock();
  const dispatcher = new Dispatcher(environment, clock, () =>
    openKernel(environment, clock, PATIENCE_MS),
  );
  try {
    return await dispatcher.run(operation, input, UNATTENDED);
  } finally {
    await dispatcher.close();
  }
}
