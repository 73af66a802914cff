import type { SetupAction, SetupCall, SetupResult } from '../../contracts/index.js';
import { referencesOf } from './config.js';
import { configError } from './failure.js';
import { parseNotionId } from './notion-id.js';
import { readToken } from './session.js';
import { create, createDatabases } from './setup-create.js';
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
    return choice === 'create' ? createDatabases(call) : adopt(call);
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
