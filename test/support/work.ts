import { kernelIn } from './kernel.js';
import { World } from './world.js';

export const NOON = '2026-06-10T12:00:00.000Z';

/** A kernel inside a repository, and shorthands that answer with the item. */
export function workIn({ world = new World(), now = NOON } = {}) {
  const repository = world.repository();
  repository.commit('First', { at: '2026-01-01T09:00:00Z', files: { 'src/app.js': 'one\n' } });
  const kernel = kernelIn(world, { cwd: repository.path, now });
  const { call, clock } = kernel;
  const save = async (kind: string, input: object) => (await call(`save_${kind}`, input)).item;
  return {
    ...kernel,
    world,
    repository,
    workflow: (name: string, more = {}) => save('workflow', { name, ...more }),
    task: (title: string, more = {}) => save('task', { title, ...more }),
    blocker: (title: string, more = {}) => save('blocker', { title, ...more }),
    decision: (title: string, more = {}) => save('decision', { title, decision: title, ...more }),
    move: async ({ id }, status: string, more = {}) =>
      (await call('set_task_status', { id, status, ...more })).item,
    get: async ({ id }) => (await call('get_work_item', { id })).item,
    titles: async (filter = {}) =>
      (await call('find_work', filter)).items.map(({ title }) => title),
    pass(minutes: number) {
      clock.time = new Date(clock.now().getTime() + minutes * 60_000).toISOString();
    },
  };
}

export const DAYS = 24 * 60;
