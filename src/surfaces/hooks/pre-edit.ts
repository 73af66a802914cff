import { parseArgs } from 'node:util';
import { judgeEdit } from '../../app/edit-gate.js';
import { assertStoreExists, type Hook, PATIENCE_MS } from './protocol.js';

const MODES = ['block', 'warn', 'off'];

/** It never answers "allow", which would skip the user's own permission prompt. */
export const preEdit: Hook = async ({ environment, event, flags, loadKernel }) => {
  const options = { mode: { type: 'string', default: 'block' } } as const;
  const mode = parseArgs({ args: flags, options }).values.mode.toLowerCase();
  if (!MODES.includes(mode)) {
    throw new Error(`--mode must be one of ${MODES.join(', ')}.`);
  }
  assertStoreExists(environment);
  const tryKernel = async (): Promise<void> =>
    (await loadKernel()).tryKernel(environment, PATIENCE_MS);
  const objection =
    mode === 'off' ? undefined : await judgeEdit(environment, event, PATIENCE_MS, tryKernel);
  if (objection === undefined) {
    return undefined;
  }
  const verdict =
    mode === 'block'
      ? { permissionDecision: 'deny', permissionDecisionReason: objection }
      : { additionalContext: objection };
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...verdict } };
};
