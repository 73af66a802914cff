import { type Edit, objectionTo } from '../kernel/work/agents/edit-gate.js';
import { GateStore } from '../kernel/work/agents/gate-store.js';
import { openStateDatabase } from '../platform/database.js';
import type { Environment } from '../platform/environment.js';
import { Git } from '../platform/git/git.js';

/** Put together by hand, since loading a kernel takes several times as long as this answer. */
export async function judgeEdit(
  environment: Environment,
  edit: Edit,
  patienceMs: number,
): Promise<string | undefined> {
  const database = await openStateDatabase(environment, patienceMs);
  try {
    return await objectionTo(edit, new GateStore(database), new Git(environment));
  } finally {
    await database.destroy();
  }
}
