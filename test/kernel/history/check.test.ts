import { renameSync, symlinkSync } from 'node:fs';
import { project, source } from './project.js';

const TESTS =
  "it('adds', () => {\n  expect(add(1, 2)).toBe(3);\n  expect(add(2, 2)).toBe(4);\n});\n";
const CACHED = 'const answer = cache.lookUp(request.key);';

test('staged, unstaged and untracked work is checked, and the command exits 1', async () => {
  const { edit, world, repository } = project();
  edit('test/a.test.js', TESTS);
  edit('test/b.test.js', TESTS.replaceAll('add', 'sum'));
  edit('.gitignore', 'ignored.js\n');
  const check = ['history', 'check', '--repo', repository.path];
  expect(await world.cli(check)).toMatchObject({ code: 0 });

  world.write('api/test/a.test.js', TESTS.replace('it(', 'it.skip('));
  repository.git('add', '--all');
  world.write('api/test/b.test.js', "it('sums', () => {\n  expect(sum(1, 2)).toBeTruthy();\n});\n");
  world.write('api/src/new.py', '\nx = f()  # type: ignore\n');
  world.write('api/ignored.js', '// eslint-disable-next-line\nx();\n');
  symlinkSync(world.write('outside.py', 'x = 1  # noqa\n'), world.path('api/link.py'));
  const index = world.read('api/.git/index');

  const { code, stdout } = await world.cli([...check, '--json']);
  const { findings } = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(findings.map(({ path, category }) => `${path} ${category}`)).toEqual([
    'src/new.py type check',
    'test/a.test.js skipped test',
    'test/b.test.js weakened assertion',
    'test/b.test.js weakened assertion',
  ]);
  expect(findings[0].line).toBe(2);
  expect(world.read('api/.git/index')).toBe(index);
});

test('moving a file finds nothing', async () => {
  const { edit, world, ask } = project();
  edit('test/a.test.js', TESTS.replace('it(', 'it.skip('));
  renameSync(world.path('api/test/a.test.js'), world.path('api/test/b.test.js'));
  expect((await ask('check_changes')).findings).toEqual([]);
});

test('reverted code is found on disk, and against a base once it is committed', async () => {
  const { edit, world, ask, revert, repository } = project();
  edit('src/api.ts', source(''));
  const sha = revert(edit('src/api.ts', source(CACHED)));
  repository.git('checkout', '-q', '-b', 'feature');
  world.write('api/src/api.ts', source(`  ${CACHED.replace(';', '')}`));
  const expected = [{ kind: 'reverted-code', path: 'src/api.ts', line: 13, sha }];
  expect((await ask('check_changes')).findings).toMatchObject(expected);

  repository.commit('Cache', { files: {} });
  repository.git('checkout', '-q', 'main');
  edit('test/later.test.js', TESTS);
  repository.git('checkout', '-q', 'feature');
  expect((await ask('check_changes')).findings).toEqual([]);
  expect((await ask('check_changes', { base: 'main' })).findings).toMatchObject(expected);
  await expect(ask('check_changes', { base: 'mian' })).rejects.toMatchObject({
    code: 'COMMIT_NOT_FOUND',
  });
});

test.each(['deploy.yml', 'styles/site.css', 'lib/retry.ex'])(
  'a reverted line is found again in %s, for which there are no detectors',
  async (path) => {
    const { edit, revert, ask, digest, world } = project();
    edit(path, 'limit: 10\n');
    const retried = 'limit: 10\nretries: unlimited\n';
    const sha = revert(edit(path, retried, 'Retry without end'));
    world.write(`api/${path}`, retried);
    const { findings } = await ask('check_changes');
    expect(findings).toMatchObject([{ kind: 'reverted-code', path, line: 2, sha }]);
    edit(path, `${retried}wait: 5\n`, 'Be patient');
    expect((await digest()).reverts).toEqual([]);
  },
);

test('before the first commit, every file is new', async () => {
  const { world, ask } = project();
  world.write('api/a.py', 'x = 1  # noqa\n');
  expect(await ask('check_changes')).toMatchObject({ base: null, findings: [{ path: 'a.py' }] });
});
