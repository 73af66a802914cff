import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { kernelIn } from '../../support/kernel.js';
import { importHistory, project } from './project.js';

// Read at once, this many commits get a thread of their own. Half of them do not.
const COMMITS = 1200;
const VERSIONS = [
  "it('adds', () => expect(sum).toBe(3));\n",
  "it('adds', () => expect(sum).toBeTruthy());\n",
  "it.skip('adds', () => expect(sum).toBeTruthy());\n",
];

function longHistory() {
  const it = project();
  importHistory(it.repository, COMMITS, (number) => ({
    message: number % 100 === 99 ? `Revert "Change ${number - 1}"` : `Change ${number}`,
    files: { 'sum.test.ts': VERSIONS[number % 3] },
  }));
  return it;
}

test('a history read on a second thread gives the answers of one read in small steps', async () => {
  const { world, repository, kernel } = longHistory();
  const repo = repository.path;
  repository.git('worktree', 'add', '-q', '--detach', world.path('half'), `HEAD~${COMMITS / 2}`);
  const env = { DEVLOG_HOME: world.path('stepwise') };
  const stepwise = kernelIn(world, { now: kernel.clock.time, env });
  await stepwise.call('get_history_digest', { repo: world.path('half') });

  const digest = await kernel.call('get_history_digest', { repo });
  expect(digest).toEqual(await stepwise.call('get_history_digest', { repo }));
  expect(digest.totals).toMatchObject({ suppressions: 1, weakenings: COMMITS / 3 });
});

test("git's failure on that thread keeps its code and cause", async () => {
  const { world, repository } = longHistory();
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const failing = `#!/bin/sh
case "$*" in *cat-file*) echo 'fatal: out of memory' >&2; exit 128;; esac
exec ${git} "$@"
`;
  mkdirSync(world.path('bin'));
  writeFileSync(world.path('bin/git'), failing, { mode: 0o755 });
  const { call } = kernelIn(world, { env: { PATH: `${world.path('bin')}:${world.env.PATH}` } });
  await expect(call('get_history_digest', { repo: repository.path })).rejects.toMatchObject({
    code: 'GIT_FAILED',
    message: expect.stringMatching(/git cat-file failed .* out of memory/),
  });
});
