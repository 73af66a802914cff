import { readFileSync } from 'node:fs';
import { PREDECESSOR_TOOLS } from '../../src/compat/tools.js';
import { chooseTools } from '../../src/surfaces/mcp/toolsets.js';
import { CLIENTS } from '../support/mcp.js';
import { World } from '../support/world.js';
import { compatKernel, textClient } from './support.js';

test("cph's workflow runs through a real client, and calls every one of its 27 tools", async () => {
  const world = new World();
  const repository = world.repository();
  repository.commit('Start');
  const { client, json, text, answer } = await textClient(
    world,
    'cph',
    repository.path,
    CLIENTS[2],
  );
  const called = new Set();
  const cph = (name, input?) => (called.add(`cph_${name}`), json(`cph_${name}`, input));

  const { suggestion } = await cph('detect_workflow');
  const { git_branch_pattern } = suggestion;
  const { id: workflow_id } = await cph('workflow_create', { name: 'Pay', git_branch_pattern });
  expect(await cph('detect_workflow')).toMatchObject({
    matched: true,
    branch: 'main',
    workflow: { id: workflow_id },
  });
  expect((await cph('context_sync', { workflow_id })).context.active_tasks).toEqual([]);

  const { id: task_id } = await cph('task_create', {
    workflow_id,
    title: 'Refunds',
    estimated_minutes: 30,
  });
  expect(await cph('task_start', { task_id })).toMatchObject({
    status: 'in_progress',
    completed_at: null,
  });
  expect(await cph('context_sync', { workflow_id })).toMatchObject({
    context: null,
    deltas: [
      { table: 'tasks', op: 'INSERT', id: task_id },
      { table: 'tasks', op: 'UPDATE', title: 'Refunds' },
    ],
  });
  expect((await cph('context_sync', { workflow_id })).deltas).toEqual([]);
  const subtask = await cph('task_create', { workflow_id, title: 'Fees', parent_task_id: task_id });
  expect((await cph('task_list', { workflow_id, include_subtasks: false })).items).toMatchObject([
    { id: task_id },
  ]);
  expect(await cph('task_list', { limit: 1 })).toMatchObject({ total: 2, has_more: true });
  expect(await cph('task_update', { task_id: subtask.id, priority: 'high' })).toMatchObject({
    priority: 'high',
  });

  const blocker = { workflow_id, task_id, title: 'No sandbox key', blocker_type: 'external' };
  const { id: blocker_id } = await cph('blocker_create', blocker);
  await cph('blocker_escalate', { blocker_id, reason: 'Two days' });
  expect(await cph('blocker_list')).toMatchObject([
    { status: 'escalated', description: 'Escalated: Two days' },
  ]);
  expect(await cph('who_is_working')).toMatchObject({
    agents: [{ current_task: { id: task_id }, current_blocker: { id: blocker_id } }],
    counts: { total: 1, active: 0, blocked: 1 },
  });
  await cph('blocker_resolve', { blocker_id, resolution: 'Got one' });
  expect(await cph('task_get', { task_id })).toMatchObject({
    status: 'in_progress',
    subtasks: [{ id: subtask.id }],
    blockers: [{ id: blocker_id, status: 'resolved' }],
  });

  const alternatives_considered = [{ option: 'Polling', rejected_because: 'Slow' }];
  const choice = { title: 'Use webhooks', decision: 'Stripe calls us', alternatives_considered };
  const { id: decision_id } = await cph('decision_record', {
    workflow_id,
    ...choice,
    tags: 'api, Payments',
  });
  expect(await cph('decision_search', { query: 'polling stripe' })).toMatchObject([
    { id: decision_id, tags: 'api,payments' },
  ]);
  expect(await text('cph_decision_search', { query: 'kafka' })).toBe(
    'No decisions found matching "kafka"',
  );
  expect(await cph('decision_list', { workflow_id, tag: 'pay' })).toHaveLength(1);
  const sha = repository.commit('Add webhooks');
  const attached = await cph('decision_attach_commit', {
    workflow_id,
    commit_hash: sha.slice(0, 7),
  });
  expect(attached.attached).toBe(1);
  expect(await cph('decision_get', { decision_id })).toMatchObject({ ...choice, commit_hash: sha });

  expect(await cph('set_depth', { depth: 'minimal' })).toMatchObject({ saved: true });
  expect(await cph('session_init', { workflow_id })).toMatchObject({
    developer: { id: 'me@example.test', name: 'Me' },
    active_tasks: [{ id: task_id }, { id: subtask.id, status: 'pending' }],
    recent_decisions: [],
    retrieval_depth: 'minimal',
  });
  expect((await cph('session_init', { workflow_id, depth: 'deep' })).recent_decisions).toHaveLength(
    1,
  );

  expect(await answer('cph_task_complete', { task_id })).toEqual({
    isError: true,
    text: expect.stringMatching(/^Error: .*unfinished subtasks/),
  });
  expect(await cph('task_cancel', { task_id: subtask.id, reason: 'No fees' })).toMatchObject({
    completion_notes: 'No fees',
  });
  await cph('task_complete', { task_id, actual_minutes: 45 });
  expect(await cph('workflow_summary', { workflow_id })).toMatchObject({
    task_counts: { total: 2, completed: 1, cancelled: 1 },
    decision_count: 1,
    estimation_accuracy: 1.5,
  });
  const event_types = ['task_completed', 'decision_recorded'];
  expect(
    (await cph('activity_stream', { workflow_id, event_types })).map((each) => each.event_type),
  ).toEqual(event_types);
  await cph('workflow_update', { workflow_id, status: 'completed' });
  expect(await cph('workflow_list', { status: 'completed' })).toMatchObject([{ name: 'Pay' }]);
  expect((await cph('status')).storage).toEqual({
    workflows: 1,
    tasks: 2,
    blockers: 1,
    decisions: 1,
  });

  const { tools } = await client.listTools();
  expect([called.size, tools.map(({ name }) => name).sort()]).toEqual([27, [...called].sort()]);
});

test("where cph's rules and DevLog's differ, the call still does what was meant", async () => {
  const world = new World();
  const { result } = compatKernel(world, { cwd: world.repository().path });
  const unknown = { workflow_id: crypto.randomUUID() };
  expect(await result('cph_session_init', unknown)).toMatchObject({ status: 'no_workflow' });
  await expect(result('cph_task_list', unknown)).rejects.toMatchObject({
    message: expect.stringContaining('There is no workflow'),
    fix: expect.stringContaining('cph_workflow_list'),
  });

  const { id: workflow_id } = await result('cph_workflow_create', { name: 'Pay' });
  const { id: task_id } = await result('cph_task_create', { workflow_id, title: 'Refunds' });
  await result('cph_task_start', { task_id });
  expect((await result('cph_task_start', { task_id })).status).toBe('in_progress');
  await expect(
    result('cph_task_update', { task_id, title: 'Other', status: 'blocked' }),
  ).rejects.toHaveProperty('fix', expect.stringContaining('cph_blocker_create with its task_id'));
  const { id: blocker_id } = await result('cph_blocker_create', {
    workflow_id,
    task_id,
    title: 'Key',
  });
  await result('cph_blocker_resolve', { blocker_id, resolution: 'Later', unblock_task: false });
  expect(await result('cph_task_get', { task_id })).toMatchObject({
    title: 'Refunds',
    status: 'paused',
  });
});

test("the predecessors' tools are off by default, and their schemas are plain objects", () => {
  const namesIn = (toolsets?) =>
    chooseTools({ directory: 'dist' }, toolsets).map(({ name }) => name);
  const old = PREDECESSOR_TOOLS.map(({ name }) => name);
  expect(namesIn().filter((name) => old.includes(name))).toEqual([]);
  expect(namesIn('default, Local-DevLog,logbook,cph')).toEqual([...namesIn(), ...old]);
  for (const { tool } of JSON.parse(readFileSync('dist/predecessor-tools.json', 'utf8'))) {
    expect(Object.keys(tool.inputSchema).filter((key) => key.endsWith('Of'))).toEqual([]);
    expect(
      Object.values(tool.inputSchema.properties).filter((each) => !each.type && !each.anyOf),
    ).toEqual([]);
  }
});

// These are not in the kernel's list, whose own test would otherwise cover them.
test('every parameter of every service is injected', () => {
  const services = new Set(PREDECESSOR_TOOLS.map(({ service }) => service));
  for (const service of services) {
    const tokens = Object.values(Reflect.getOwnMetadata('injectionTokens', service) ?? {});
    expect([service.name, tokens.length]).toEqual([service.name, service.length]);
    tokens
      .filter((token) => Reflect.getOwnMetadata('injectionTokens', Object(token)))
      .forEach((token) => services.add(token));
  }
});
