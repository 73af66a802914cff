import { approvedDay, DATE } from '../support/day.js';
import { folderTarget } from '../support/folder.js';
import { World } from '../support/world.js';

const PUBLISH = ['publish', '--date', DATE, '--tasks', 'all', '--yes'];

async function setUp(capabilities = {}) {
  const world = new World();
  const folder = folderTarget(world, 'team', capabilities);
  world.configure({ targets: { team: folder.entry } });
  const day = await approvedDay(world, { nextActions: [{ id: 'a', text: 'Next' }] });
  return { world, folder, day };
}

const wholeCopies = (folder) =>
  folder
    .copies()
    .map(({ key, state }) => `${key} ${state}`)
    .sort();
const BOTH = ['log present', 'task:a present'];
const KILL = { kill: true };

// The first search of each item is the plan's, and the second comes just before its lease.
test.each([
  ['checking the destination', { check: [KILL] }],
  ['planning', { 'log:search': [KILL] }],
  ['looking, after consent', { 'log:search': [{}, KILL] }],
  ['half-way through a write', { 'log:half-written': [KILL] }],
  ['after a write, before its record', { 'log:after-write': [KILL] }],
  ['between two items', { 'task:a:search': [{}, KILL] }],
  ['half-way through the last item', { 'task:a:half-written': [KILL] }],
  ['after the last write', { 'task:a:after-write': [KILL] }],
])('killed while %s, the next run leaves one whole copy of each item', async (_step, faults) => {
  const { world, folder, day } = await setUp();
  folder.fail(faults);
  expect((await world.cli(PUBLISH)).signal).toBe('SIGKILL');
  const isWhole = wholeCopies(folder).join() === BOTH.join();
  expect((await day.status('team')).status === 'SYNCED').toBe(isWhole);

  expect((await world.cli(PUBLISH)).code).toBe(0);
  expect(wholeCopies(folder)).toEqual(BOTH);
});

test('killed between the lease and the write, it asks, and sends the other item meanwhile', async () => {
  const { world, folder } = await setUp();
  folder.fail({ 'log:before-write': [KILL] });
  await world.cli(PUBLISH);
  const { code, stdout } = await world.cli(PUBLISH);
  expect([code, wholeCopies(folder)]).toEqual([1, ['task:a present']]);

  const command = /`devlog (reconcile .*) CHOICE`/.exec(stdout)[1].split(' ');
  expect((await world.cli([...command, 'resend', '--yes'])).code).toBe(0);
  expect(wholeCopies(folder)).toEqual(BOTH);
});

test.each(['readable', 'write-only'])(
  'four processes that publish at once to a %s target write each item once',
  async (access) => {
    const { world, folder } = await setUp({ access, amends: 'never' });
    // Slow steps make sure that each looks, and finds nothing, while another is about to write.
    const slow = [{ delay: 700, always: true }];
    folder.fail({ 'log:search': slow, 'log:before-write': slow, 'task:a:half-written': slow });
    const results = await Promise.all([1, 2, 3, 4].map(() => world.cli(PUBLISH)));
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
    expect(folder.writes()).toEqual(['log create', 'task:a create']);
  },
);

test('processes that start together on a new home make one draft and one log', async () => {
  const world = new World(null);
  const repository = world.repository();
  repository.commit('Work', { at: `${DATE}T10:00:00Z` });
  const run = () => world.json(['today', '--date', DATE, '--yes'], { cwd: repository.path });
  const results = await Promise.all([run(), run(), run(), run()]);
  expect(results.map(({ ok, message }) => message ?? ok)).toEqual([true, true, true, true]);
  expect(results.filter(({ targets }) => targets[0].items[0].written)).toHaveLength(1);
  expect(world.journal(DATE).match(/^- Work$/gm)).toHaveLength(1);
});
