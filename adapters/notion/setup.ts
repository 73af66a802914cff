import type { SetupAction, SetupCall, SetupResult } from '../../contracts/index.js';
import { referencesOf } from './config.js';
import { createDatabase } from './create-database.js';
import { configError, problemOf } from './failure.js';
import { parseNotionId } from './notion-id.js';
import { type Schema, taskSchema, workLogSchema } from './schema.js';
import { readToken, Session } from './session.js';
import { sessionOptionsOf, validate } from './setup-validate.js';

const PAGE_OPTION = 'Link or id of the page to create both databases under';

export const setup: Record<string, SetupAction> = {
  connect: {
    summary: 'Choose or create the Notion databases to publish to',
    options: {
      worklogs: 'Link or id of an existing Work Logs database',
      tasks: 'Link or id of an existing Tasks database, or "none"',
      page: PAGE_OPTION,
    },
    run: connect,
  },
  create: {
    summary: 'Create the Work Logs and Tasks databases under a page',
    options: { page: PAGE_OPTION },
    run: create,
  },
  validate: { summary: 'Check the token and the databases, changing nothing', run: validate },
};

async function connect(call: SetupCall): Promise<SetupResult> {
  const { host, options, prompts } = call;
  // Without a token, every answer would be typed in vain.
  readToken(host);
  const namesDatabase = (options.worklogs ?? options.tasks) !== undefined;
  if (options.page !== undefined && namesDatabase) {
    throw configError('--page creates both databases.', 'Leave out --worklogs and --tasks.');
  }
  if (options.page !== undefined) {
    return create(call);
  }
  if (namesDatabase || !prompts) {
    return adopt(call, options.worklogs, options.tasks);
  }
  const choice = await prompts.select('Where should DevLog publish?', [
    ...(isConfigured(call) ? [{ value: 'keep', label: 'To the databases already set' }] : []),
    { value: 'create', label: 'To new databases, created under a page of mine' },
    { value: 'existing', label: 'To databases that I have' },
  ]);
  if (choice !== 'existing') {
    return choice === 'create' ? create(call) : adopt(call);
  }
  const workLogs = await prompts.text('Link to the Work Logs database');
  return adopt(call, workLogs, await prompts.text('Link to the Tasks database, or "none"'));
}

function isConfigured(call: SetupCall): boolean {
  return referencesOf(sessionOptionsOf(call).config, call.host).workLogs !== undefined;
}

async function adopt(call: SetupCall, workLogs?: string, tasks?: string): Promise<SetupResult> {
  if (workLogs === undefined && !isConfigured(call)) {
    throw configError(
      'No Work Logs database was named.',
      'Pass --worklogs LINK, or --page LINK to have the databases created under that page.',
    );
  }
  const config = { ...call.config };
  if (workLogs !== undefined) {
    config.workLogs = parseNotionId(workLogs, 'Work Logs database');
  }
  if (tasks !== undefined) {
    config.tasks = /^\s*(none)?\s*$/i.test(tasks) ? null : parseNotionId(tasks, 'Tasks database');
  }
  const result = await validate({ ...call, config });
  // A mismatch is mended by mapping names in the saved config. Anything else is not worth saving.
  const worthSaving = result.problems?.every(({ code }) => code === 'SCHEMA_MISMATCH');
  return worthSaving ? { ...result, config } : result;
}

async function create(call: SetupCall): Promise<SetupResult> {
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
