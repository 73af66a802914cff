import { afterTest } from '../temporary.js';
import { FakeNotion, TASKS, WORK_LOGS } from './fake-notion.js';

export { FakeNotion, TASKS, WORK_LOGS };
export type { FakeRequest, Fault } from './faults.js';

/** A fake that closes after the test, with both databases and a target's config for them. */
export async function startNotion(schemas = {}, token?: string) {
  const notion = await FakeNotion.start(token);
  afterTest(() => notion.close());
  const workLogs = notion.addDatabase('Work Logs', schemas.workLogs ?? WORK_LOGS);
  const tasks = notion.addDatabase('Tasks', schemas.tasks ?? TASKS);
  const config = {
    workLogs: workLogs.databaseId,
    tasks: tasks.databaseId,
    baseUrl: notion.baseUrl,
    requestIntervalMs: 0,
  };
  return { notion, workLogs, tasks, config, variables: { NOTION_TOKEN: notion.token } };
}
