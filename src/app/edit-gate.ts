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
    const git = new Git(environment);
    const objection = await objectionTo(edit, new GateStore(database), git);
    if (objection !== undefined) {
      await assertConfigured(environment, git);
    }
    return objection;
  } finally {
    await database.destroy();
  }
}

/** With a broken config no task can be started, so the agent must not be held to that. */
async function assertConfigured(environment: Environment, git: Git): Promise<void> {
  const { ConfigFile } = await import('../platform/config/config-file.js');
  const { Settings } = await import('../platform/config/settings.js');
  await new Settings(new ConfigFile(environment), environment, git).current();
}
