import { ProblemError, type SetupCall, type SetupResult } from '../../contracts/index.js';
import { referencesOf } from './config.js';
import { createDatabase } from './create-database.js';
import { configError, problemOf } from './failure.js';
import { parseNotionId } from './notion-id.js';
import { type Schema, taskSchema, workLogSchema } from './schema.js';
import { Session } from './session.js';
import { sessionOptionsOf, validate } from './setup-validate.js';
import { inspectWorkspace, problemsFor, type Table } from './workspace.js';

/** Any other failure, such as an outage, leaves it open whether the database is usable. */
const UNUSABLE_CODES = ['NOTION_CONFIG_ERROR', 'OBJECT_NOT_FOUND', 'SCHEMA_MISMATCH'];

/** New databases replace the configured ones, and the days published there would be left behind. */
export async function create(call: SetupCall): Promise<SetupResult> {
  const workLogs = await usableWorkLogs(call);
  if (!workLogs) {
    return createDatabases(call);
  }
  const message = `DevLog already publishes to "${workLogs.title}", ${workLogs.url}`;
  if (!call.prompts) {
    throw configError(
      message,
      'Keep it, or run this command in a terminal and confirm that new databases should replace it.',
    );
  }
  const choice = await call.prompts.select(message, [
    { value: 'keep', label: 'Keep it' },
    { value: 'create', label: 'Create new databases, and publish to those instead' },
  ]);
  return choice === 'create' ? createDatabases(call) : validate(call);
}

async function usableWorkLogs(call: SetupCall): Promise<Table | undefined> {
  const options = sessionOptionsOf(call);
  if (referencesOf(options.config, call.host).workLogs === undefined) {
    return undefined;
  }
  const { workLogs, problems } = await inspectWorkspace(options);
  const [problem] = problemsFor('log', problems);
  if (problem && !UNUSABLE_CODES.includes(problem.code)) {
    throw new ProblemError(problem);
  }
  return problem ? undefined : workLogs;
}

export async function createDatabases(call: SetupCall): Promise<SetupResult> {
  const options = sessionOptionsOf(call);
  const { client } = new Session(options);
  const question = 'Link to a page that is shared with your integration';
  const page = call.options.page ?? (await call.prompts?.text(question));
  if (page === undefined) {
    throw configError('No page was named to hold the databases.', 'Pass --page LINK.');
  }
  const pageId = parseNotionId(page, 'page');
  const make = (schema: Schema): Promise<string> => createDatabase(client, pageId, schema);
  const workLogs = await make(workLogSchema(options.config));
  try {
    const config = { ...call.config, workLogs, tasks: await make(taskSchema(options.config)) };
    const result = await validate({ ...call, config });
    return { ...result, report: `Created Work Logs and Tasks.\n${result.report}`, config };
  } catch (error) {
    // The first database exists now, and forgetting it would lead to a second.
    return {
      report: 'Created Work Logs, but not Tasks. Add one with `devlog setup notion --tasks LINK`.',
      config: { ...call.config, workLogs, tasks: null },
      problems: [problemOf(error)],
    };
  }
}
