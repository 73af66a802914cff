import { once } from 'node:events';
import { existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { openSqlite } from '../../src/platform/sqlite.js';
import { kernelIn } from '../support/kernel.js';
import { rawServer } from '../support/raw-mcp.js';
import { afterTest } from '../support/temporary.js';
import { World } from '../support/world.js';

const WRITERS = 8;
const TASKS_EACH = 50;

/** A server whose calls answer with undefined once it is dead. */
function mortalServer(world: World) {
  const { child, call } = rawServer(world);
  child.stdin.on('error', () => undefined);
  const death = once(child, 'close').then(() => undefined);
  return {
    death,
    kill: () => child.kill('SIGKILL'),
    call: async (name, input) =>
      (await Promise.race([call(name, input), death]))?.structuredContent,
  };
}

test('eight servers that are killed as they write lose nothing, and one wins a claim', async () => {
  const world = new World();
  const repo = world.repository().path;
  const statePath = join(world.home, 'state.db');
  const servers = Array.from({ length: WRITERS }, () => mortalServer(world));
  const moments = fc.sample(fc.tuple(fc.nat(TASKS_EACH - 1), fc.nat(4)), {
    seed: 8,
    numRuns: WRITERS,
    unbiased: true,
  });
  const acknowledged = new Map();
  let deaths = 0;

  // Half of them die as the database appears, which is while its tables are being made.
  const watcher = watch(world.home, () => {
    if (existsSync(`${statePath}-wal`)) {
      watcher.close();
      servers.slice(0, WRITERS / 2).forEach(({ kill }, place) => setTimeout(kill, place * 5));
    }
  });
  afterTest(() => watcher.close());

  function replaceDead(writer: number) {
    deaths += 1;
    servers[writer] = mortalServer(world);
  }

  async function write(writer: number) {
    const [fatalTask, delay] = moments[writer];
    let victim;
    for (let number = 0; number < TASKS_EACH; number += 1) {
      const title = `Task ${number} of writer ${writer}`;
      if (number === fatalTask) {
        victim = servers[writer];
        setTimeout(victim.kill, delay);
      }
      const result = await servers[writer].call('save_task', { repo, title });
      if (result === undefined) {
        replaceDead(writer);
      } else {
        expect(result).toMatchObject({ ok: true });
        expect(acknowledged.has(result.item.id)).toBe(false);
        acknowledged.set(result.item.id, title);
      }
    }
    // The kill may come after the last answer, and the claims need a living server.
    if (servers[writer] === victim) {
      await victim.death;
      replaceDead(writer);
    }
  }
  await Promise.all(servers.map((_, writer) => write(writer)));
  expect(deaths).toBeGreaterThanOrEqual(WRITERS);

  for (const id of [...acknowledged.keys()].slice(0, 10)) {
    const claims = await Promise.all(
      servers.map(({ call }) => call('set_task_status', { id, status: 'in_progress', repo })),
    );
    const refusals = Array(WRITERS - 1).fill('TASK_ALREADY_CLAIMED');
    expect(claims.map(({ code = 'won' }) => code).sort()).toEqual([...refusals, 'won']);
  }

  const { call } = kernelIn(world, { cwd: repo });
  for (const [id, title] of acknowledged) {
    expect((await call('get_work_item', { id })).item.title).toBe(title);
  }
  // A write that was cut short is all there, in the counts and the search index too, or not at all.
  const { total } = await call('find_work', { kind: 'task' });
  expect((await call('find_work', { query: 'writer' })).total).toBe(total);
  expect((await call('get_current_workflow')).summary.taskCounts.total).toBe(total);
  const database = openSqlite(statePath);
  expect(database.prepare('pragma integrity_check').get().integrity_check).toBe('ok');
  database.close();
});
