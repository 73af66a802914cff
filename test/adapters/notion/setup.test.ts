import definition from '../../../adapters/notion/index.js';
import { drive, setUp, signal, workLog } from './harness.js';

async function setUpActions(options?) {
  const world = await setUp(options);
  const blank = { baseUrl: world.notion.baseUrl, requestIntervalMs: 0 };
  const run = (action, call = {}) =>
    definition.setup[action].run({
      host: world.hostWith(),
      config: blank,
      arguments: [],
      options: {},
      signal,
      ...call,
    });
  return { ...world, blank, run };
}

function answering(...answers) {
  const next = async () => answers.shift();
  return { text: next, select: next };
}

test('connect is the default, and takes links as options or as answers', async () => {
  const { notion, workLogs, blank, run } = await setUpActions();
  const link = `https://www.notion.so/${workLogs.databaseId.replaceAll('-', '')}?v=1`;
  const expected = {
    config: { ...blank, workLogs: workLogs.databaseId, tasks: null },
    problems: [],
  };
  expect(Object.keys(definition.setup)[0]).toBe('connect');
  expect(await run('connect', { options: { worklogs: link, tasks: 'none' } })).toMatchObject(
    expected,
  );
  expect(await run('connect', { prompts: answering('existing', link, '') })).toMatchObject(
    expected,
  );
  expect(notion.writes).toEqual([]);
});

test("connect takes Local DevLog's variables as they are", async () => {
  const { workLogs, blank, hostWith, run } = await setUpActions();
  const host = hostWith({ NOTION_WORKLOGS_DATABASE_ID: workLogs.databaseId });
  for (const prompts of [undefined, answering('keep')]) {
    expect(await run('connect', { host, prompts })).toMatchObject({ config: blank, problems: [] });
  }
});

test('connect saves nothing for a database that it cannot reach', async () => {
  const { run } = await setUpActions();
  const result = await run('connect', { options: { worklogs: 'a'.repeat(32) } });
  expect(result.problems).toMatchObject([{ code: 'OBJECT_NOT_FOUND' }]);
  expect(result.config).toBeUndefined();
});

test.each([
  ['connect', {}, '--worklogs'],
  ['connect', { options: { page: 'a', tasks: 'b' } }, 'Leave out'],
  ['create', {}, '--page'],
  ['validate', { config: { baseUrl: 'nonsense' } }, 'config.json'],
])('%s with %j says what to do', async (action, call, fix) => {
  const { run } = await setUpActions();
  await expect(run(action, call)).rejects.toMatchObject({ fix: expect.stringContaining(fix) });
});

test('the databases that connect creates can be published to', async () => {
  const { notion, run, open } = await setUpActions();
  const prompts = answering('create', notion.person.addPage());
  const { config, problems } = await run('connect', { prompts });
  expect(problems).toEqual([]);
  const { adapter } = await open(config);
  await drive(adapter, workLog()).create();
  await drive(adapter, workLog(), 'task:a1').create();
  expect(notion.pages(config.workLogs)).toHaveLength(1);
  expect(notion.pages(config.tasks)).toMatchObject([{ properties: { Status: 'TODO' } }]);
});

test('create keeps the first database when the second fails', async () => {
  const { notion, run } = await setUpActions();
  notion.inject('createDatabase', { kind: 'error', status: 500 }, 2);
  const result = await run('create', { options: { page: notion.person.addPage() } });
  expect(result.problems).toMatchObject([{ code: 'NOTION_API_ERROR' }]);
  expect(notion.store.get(result.config.workLogs).title).toBe('Work Logs');
});

test.each(['create', 'connect'])('%s --page makes no second pair unasked', async (action) => {
  const { notion, run } = await setUpActions();
  const options = { page: notion.person.addPage() };
  const { config } = await run(action, { options });
  await expect(run(action, { options, config })).rejects.toMatchObject({
    message: expect.stringContaining('already publishes'),
    fix: expect.stringContaining('terminal'),
  });
  const kept = await run(action, { options, config, prompts: answering('keep') });
  expect(kept.config).toBeUndefined();
  expect(notion.writes).toHaveLength(2);
  const replaced = await run(action, { options, config, prompts: answering('create') });
  expect(replaced.config.workLogs).not.toBe(config.workLogs);
});

test('create replaces a trashed Work Logs, but not one that it failed to read', async () => {
  const { notion, config, workLogs, run } = await setUpActions();
  const call = { config, options: { page: notion.person.addPage() } };
  notion.inject('getDataSource', { kind: 'error', status: 500 });
  await expect(run('create', call)).rejects.toMatchObject({ code: 'NOTION_API_ERROR' });
  expect(notion.writes).toEqual([]);
  notion.person.trash(workLogs.dataSourceId);
  expect((await run('create', call)).report).toContain('Created Work Logs and Tasks');
});

test('validate reports mismatches and changes nothing', async () => {
  const { notion, config, run } = await setUpActions({ schemas: { tasks: { Name: 'title' } } });
  const result = await run('validate', { config });
  expect(result.data).toMatchObject({ valid: false, authenticated: true });
  expect(result.problems).toHaveLength(4);
  expect(result.report).toContain('logs, but not tasks');
  expect(result.config).toBeUndefined();
  expect(notion.writes).toEqual([]);
});

test('validate lists a long rate limit as a problem', async () => {
  const { notion, config, run } = await setUpActions();
  notion.inject('getSelf', { kind: 'rate-limit', seconds: 600 });
  expect((await run('validate', { config })).problems).toMatchObject([{ code: 'RATE_LIMITED' }]);
});
