import { kernelIn } from '../support/kernel.js';
import { World } from '../support/world.js';

const noonDaysAgo = (days: number) =>
  `${new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10)}T12:00:00Z`;

test('a missed day that cannot be read does not fail the day that was just published', async () => {
  const world = new World();
  const repository = world.repository();
  const [logged, missed] = [noonDaysAgo(4), noonDaysAgo(3)];
  repository.importCommits(
    Array.from({ length: 10_001 }, (_, index) => ({ subject: `C${index}`, at: missed })),
  );
  const { call, close } = kernelIn(world);
  await call('add_note', { text: 'Planned', date: logged.slice(0, 10) });
  await call('add_note', { text: 'Reviewed' });
  await close();
  await world.json(['today', '--date', logged.slice(0, 10), '--yes']);

  const { code, stderr } = await world.cli(['today', '--yes'], { cwd: repository.path });
  expect(stderr).toMatch(/Earlier days were not checked for missing logs\. .*10,000/);
  expect(code).toBe(0);
});
