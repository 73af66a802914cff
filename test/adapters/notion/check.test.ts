import definition from '../../../adapters/notion/index.js';
import { TASKS, WORK_LOGS } from '../../support/notion/index.js';
import { drive, setUp, workLog } from './harness.js';

const problem = (code, message, fix = /\S/) => ({
  code,
  message: expect.stringMatching(message),
  fix: expect.stringMatching(fix),
});

const taskProblem = (...parts) => ({ ...problem(...parts), onlyForKeys: 'task:' });

test('ids, links and variables all resolve to one destination, and nothing is written', async () => {
  const { notion, workLogs, open, hostWith } = await setUp();
  const { databaseId, dataSourceId } = workLogs;
  const compact = databaseId.replaceAll('-', '');
  const other = 'f'.repeat(32);
  const references = [
    databaseId,
    dataSourceId,
    compact.toUpperCase(),
    `https://www.notion.so/team/${compact}?v=${other}&p=${other}`,
    `https://app.notion.com/p/Work-Logs-${compact}#${other}`,
    `https://www.notion.so/${databaseId}`,
  ];
  const results = await Promise.all([
    ...references.map((reference) => open({ workLogs: reference })),
    open({ workLogs: undefined }, hostWith({ NOTION_WORKLOGS_DATABASE_ID: dataSourceId })),
    open({ workLogs: undefined }, hostWith({ NOTION_WORKLOGS_DATA_SOURCE_ID: dataSourceId })),
    open({ tasks: null }),
  ]);
  for (const result of results) {
    expect(result).toMatchObject({ destination: { id: dataSourceId }, problems: [] });
  }
  expect(notion.writes).toEqual([]);
});

test('a database with two data sources asks which', async () => {
  const { notion, workLogs, open } = await setUp();
  const second = notion.addDataSource(workLogs.databaseId, 'Archive', WORK_LOGS);
  const { destination, problems } = await open();
  expect(destination).toBeUndefined();
  const both = new RegExp(`${workLogs.dataSourceId}.*${second}`);
  expect(problems).toEqual([problem('NOTION_CONFIG_ERROR', /Which one/, both)]);
});

test('every mismatch in both databases is listed with its fix', async () => {
  const workLogs = { Name: 'title', Date: 'rich_text', 'Local ID': 'rich_text', Repository: 'url' };
  const tasks = { ...TASKS, Status: { status: ['Not started', 'Done'] } };
  const { open } = await setUp({ schemas: { workLogs, tasks } });
  expect((await open()).problems).toEqual([
    problem('SCHEMA_MISMATCH', /"Date".*rich_text/, /workLogProperties\.date/),
    problem('SCHEMA_MISMATCH', /no property "Summary"/, /type Text/),
    taskProblem(
      'SCHEMA_MISMATCH',
      /no option "TODO"/,
      /taskOptions\.status.*"Not started", "Done"/,
    ),
  ]);
});

test('one property cannot hold two values', async () => {
  const { open } = await setUp({ config: { workLogProperties: { summary: 'Local ID' } } });
  expect((await open()).problems).toEqual([problem('SCHEMA_MISMATCH', /mapped twice/)]);
});

test('any title, a status type, mapped names and a rename after preview all work', async () => {
  const tasks = { 제목: 'title', Key: 'rich_text', Status: { status: ['시작 전'] } };
  const config = {
    taskProperties: { localId: 'Key', dueDate: null, priority: null },
    taskOptions: { status: '시작 전' },
  };
  const world = await setUp({ schemas: { tasks }, config });
  const host = world.hostWith();
  await world.open({}, host);
  world.notion.person.renameProperty(world.tasks.dataSourceId, 'Status', '상태');
  const { adapter, problems } = await world.open({}, host);
  expect(problems).toEqual([]);
  world.notion.person.renameProperty(world.tasks.dataSourceId, 'Key', '키');
  const task = drive(adapter, workLog(), 'task:a1');
  const { remoteId } = await task.create();
  expect(world.notion.page(remoteId).properties).toEqual({
    제목: 'Write the docs',
    상태: '시작 전',
    키: expect.stringContaining(task.marker),
  });
});

test.each([
  ['no token', { NOTION_TOKEN: undefined }, 'NOTION_CONFIG_ERROR'],
  ['a wrong token', { NOTION_TOKEN: 'ntn_hunter2' }, 'AUTHENTICATION_FAILED'],
  ['a token with a line break', { NOTION_TOKEN: 'ntn_hunter2\nx' }, 'NOTION_CONFIG_ERROR'],
])('%s is explained and not repeated', async (_name, variables, code) => {
  const { open, hostWith } = await setUp();
  const host = hostWith(variables);
  const { problems } = await open({}, host);
  expect(problems).toEqual([problem(code, /token/i, /NOTION_TOKEN/)]);
  expect(JSON.stringify([problems, host.logged])).not.toContain('hunter2');
});

test('a token that an answer echoes, or that was pasted as a database, is not shown', async () => {
  const { notion, open } = await setUp();
  notion.inject('getDataSource', { kind: 'error', status: 500, message: `Bad ${notion.token}` });
  const { problems } = await open({ tasks: notion.token });
  expect(problems.map(({ code }) => code)).toEqual(['NOTION_API_ERROR', 'NOTION_CONFIG_ERROR']);
  expect(JSON.stringify(problems)).not.toContain(notion.token);
});

test('an unshared, trashed, mistaken or unnamed database each has its fix', async () => {
  const { notion, workLogs, tasks, open } = await setUp();
  notion.person.unshare(workLogs.databaseId);
  notion.person.trash(tasks.dataSourceId);
  expect((await open()).problems).toEqual([
    problem('OBJECT_NOT_FOUND', /Work Logs.*not shared/, /Connections/),
    taskProblem('OBJECT_NOT_FOUND', /Tasks.*trash/, /Restore/),
  ]);
  expect((await open({ workLogs: undefined, tasks: notion.person.addPage() })).problems).toEqual([
    problem('NOTION_CONFIG_ERROR', /No Work Logs/, /devlog setup notion/),
    taskProblem('OBJECT_NOT_FOUND', /no database/),
  ]);
});

test.each([
  ['trashed', 'OBJECT_NOT_FOUND', (person, tasks) => person.trash(tasks.dataSourceId)],
  ['unshared', 'OBJECT_NOT_FOUND', (person, tasks) => person.unshare(tasks.databaseId)],
  [
    'mismatched',
    'SCHEMA_MISMATCH',
    (person, tasks) => person.renameProperty(tasks.dataSourceId, 'Status', 'Stage'),
  ],
])('a Tasks database that is %s holds back only tasks', async (_name, code, change) => {
  const { notion, tasks, open, item, published } = await setUp();
  change(notion.person, tasks);
  expect((await open()).problems).toEqual([taskProblem(code, /Tasks/)]);
  const { remoteId, status, reconcile } = await published();
  expect((await status(remoteId)).state).toBe('present');
  expect(await reconcile()).toHaveLength(1);
  const task = await item(workLog(), 'task:a1');
  expect(await task.create()).toMatchObject({ outcome: 'refused', problem: { code } });
  await expect(task.reconcile()).rejects.toMatchObject({ code });
});

test('no network is told apart from other failures', async () => {
  const { notion, open } = await setUp();
  await notion.close();
  expect((await open()).problems).toEqual([problem('NOTION_UNREACHABLE', /ECONNREFUSED/)]);
});

test.each([
  [{ baseUrl: 'http://localhost:8080' }, true],
  [{ baseUrl: 'https://notion.example.test' }, true],
  [{ baseUrl: 'http://notion.example.test' }, false],
  [{ baseUrl: 'http://127.0.0.1.example.test' }, false],
  [{ baseUrl: 'https://me:secret@example.test' }, false],
  [{ worklogs: 'a misspelt key' }, false],
])('the config %j is valid: %s', (config, valid) => {
  expect(definition.configSchema.safeParse(config).success).toBe(valid);
});
