// Without this, the bundler splits the kernel into the parts that this file uses and the rest, and
// every command pays for the extra files.
import '../app/operations.js';
import type { Operation } from '../kernel/operation.js';
import { BLOCKER_TOOLS } from './cph/blocker-tools.js';
import { DECISION_TOOLS } from './cph/decision-tools.js';
import { SESSION_TOOLS } from './cph/session-tools.js';
import { TASK_TOOLS } from './cph/task-tools.js';
import { WORKFLOW_TOOLS } from './cph/workflow-tools.js';
import { LOCAL_DEVLOG_TOOLS } from './local-devlog/tools.js';
import { LOGBOOK_TOOLS } from './logbook/tools.js';

/**
 * The services in this folder keep no state, so the kernel need not list them: its container builds
 * one for each call, from the kernel's own services.
 */
export const PREDECESSOR_TOOLS: readonly Operation[] = [
  ...LOCAL_DEVLOG_TOOLS,
  ...LOGBOOK_TOOLS,
  ...SESSION_TOOLS,
  ...WORKFLOW_TOOLS,
  ...TASK_TOOLS,
  ...BLOCKER_TOOLS,
  ...DECISION_TOOLS,
];
