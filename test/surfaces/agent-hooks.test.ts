import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openSqlite } from '../../src/platform/sqlite.js';
import { workIn } from '../support/work.js';

const HOOKS = ['session-start', 'pre-edit', 'stop', 'session-end'];

function setUp() {
  const work = workIn({ now: null });
  const { world, repository } = work;
  /** Every run must exit with 0. Answers with what the host would read. */
  async function hook(line: string, event: object | string = {}) {
    const edit = { tool_input: { file_path: join(repository.path, 'src/new/file.js') } };
    const json = JSON.stringify({ cwd: repository.path, session_id: 'one', ...edit, ...event });
    const input = typeof event === 'string' ? event : json;
    const { code, stdout } = await world.cli(['hook', ...line.split(' ')], { input });
    expect(code).toBe(0);
    return stdout === '' ? undefined : JSON.parse(stdout);
  }
  return { ...work, hook, statePath: join(world.home, 'state.db') };
}

test('session start injects the briefing', async () => {
  const { hook, task } = setUp();
  const { id } = await task('Carry on');
  expect(await hook('session-start')).toEqual({
    hookSpecificOutput: {
      hookEventName: 'SessionStart',
      additionalContext: expect.stringContaining(`${id} [pending] Carry on`),
    },
  });
});

test("pre-edit objects, as its mode says, until one of the branch's tasks is in progress", async () => {
  const { hook, task, move, workflow, world, repository } = setUp();
  const { id: workflowId } = await workflow('Elsewhere', { gitBranchPattern: 'other/*' });
  await move(await task('In another worktree', { workflowId }), 'in_progress');
  const advice = expect.stringContaining('set_task_status');
  const { hookSpecificOutput: denial } = await hook('pre-edit');
  expect(denial).toEqual({
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: advice,
  });
  const { permissionDecisionReason: reason } = denial;
  expect(reason).toContain(`in ${repository.path}.`);
  expect(reason).toContain(`${workflowId} counts only on the branches other/*`);
  expect((await hook('pre-edit --mode warn')).hookSpecificOutput).toEqual({
    hookEventName: 'PreToolUse',
    additionalContext: advice,
  });
  expect(await hook('pre-edit --mode off')).toBeUndefined();
  const outside = { tool_input: { file_path: world.path('api-notes/plan.md') } };
  expect(await hook('pre-edit', outside)).toBeUndefined();
  expect(await hook('pre-edit', { cwd: world.root })).toBeUndefined();

  await move(await task('Here'), 'in_progress');
  expect(await hook('pre-edit')).toBeUndefined();
});

test('stop names unfinished work once a session, and holds the agent only for a task in progress', async () => {
  const { hook, task, move, blocker } = setUp();
  const item = await task('Half done');
  await blocker('No keys');
  expect(await hook('stop')).toEqual({
    systemMessage: expect.stringMatching(/Half done[^]*No keys/),
  });

  await move(item, 'in_progress');
  expect(await hook('stop', { stop_hook_active: true })).toBeUndefined();
  expect(await hook('stop')).toEqual({
    decision: 'block',
    reason: expect.stringContaining(item.id),
  });
  expect(await hook('stop')).toBeUndefined();
  expect((await hook('stop', { session_id: 'two' })).reason).toContain('No keys');
});

test('stop says when it has not named every task', async () => {
  const { hook, task, move } = setUp();
  await move(await task('Begun'), 'paused');
  for (let number = 0; number < 12; number += 1) {
    await task(`Task ${number}`);
  }
  expect((await hook('stop')).systemMessage).toContain('More tasks: see find_work.');
});

test('session end applies the retention setting', async () => {
  const { hook, decision, get, pass, world } = setUp();
  pass(-3 * 24 * 60);
  const old = await decision('Old', { rationale: 'Private' });
  world.configure({ work: { eraseAfterDays: 2 } });
  await hook('session-end');
  expect((await get(old)).rationale).toBeUndefined();
});

test('no hook stands in the way when the store is locked, damaged or missing', async () => {
  const { hook, task, move, workflow, close, statePath, world } = setUp();
  await move(await task('Open'), 'in_progress');
  const side = world.repository('side');
  await workflow('With no task', { repo: side.path });
  await close();
  async function expectNoBlock() {
    const runs = [
      ...HOOKS.map((name) => hook(name)),
      hook('pre-edit', { cwd: side.path, tool_input: {} }),
    ];
    expect(JSON.stringify(await Promise.all(runs))).not.toMatch(/"deny"|"block"/);
  }

  const holder = openSqlite(statePath);
  holder.exec('begin immediate');
  await expectNoBlock();
  holder.exec('rollback');
  holder.close();

  ['', '-wal', '-shm'].forEach((suffix) => rmSync(statePath + suffix, { force: true }));
  await expectNoBlock();
  await expectNoBlock();
  expect(existsSync(statePath)).toBe(false);

  world.write(statePath, 'not a database '.repeat(100));
  await expectNoBlock();
});

test('nor when its input, its flags or the config are wrong', async () => {
  const { hook, task, world } = setUp();
  await task('Open');
  expect(await hook('pre-edit', '{ not json')).toBeUndefined();
  expect(await hook('pre-edit --mode strict')).toBeUndefined();
  expect((await world.cli(['hook', 'post-edit'])).code).toBe(1);
  // The agent could not start a task now, so it must not be asked to.
  world.write(join(world.home, 'config.json'), '{ broken');
  expect(await Promise.all(HOOKS.map((name) => hook(name)))).toEqual(HOOKS.map(() => undefined));
});
