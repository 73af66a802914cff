import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { describeWithOtherNode, otherNode } from '../support/toolchain.js';
import { World } from '../support/world.js';

/** The driver and what it needs, packed from this checkout so that the install needs no registry. */
const RUNTIME_PACKAGES = ['@photostructure/sqlite', 'node-addon-api', 'node-gyp-build'];

/** Copies a package without its scripts, one of which would rebuild the files under test. */
function pack(world: World, folder: string, files: string[]) {
  const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const stage = world.path('stage', manifest.name);
  files.forEach((file) => cpSync(`${folder}/${file}`, `${stage}/${file}`, { recursive: true }));
  world.write(`${stage}/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  return stage;
}

describeWithOtherNode('the packed product', () => {
  test('installs with scripts disabled, and runs the main job under another Node', () => {
    const world = new World();
    const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
    const stages = [
      pack(world, '.', files),
      ...RUNTIME_PACKAGES.map((name) =>
        pack(world, `node_modules/${name}`, readdirSync(`node_modules/${name}`)),
      ),
    ];
    world.write('installed/package.json', '{}');
    const cwd = world.path('installed');
    const install = [
      'install',
      '--offline',
      '--ignore-scripts',
      '--install-links',
      '--no-audit',
      ...stages,
    ];
    execFileSync('npm', install, { cwd, env: world.env, stdio: 'pipe' });

    const repository = world.repository('api', { remote: true });
    const program = world.path('installed/node_modules/.bin/devlog');
    const run = (node, ...words) =>
      execFileSync(node, [program, ...words, '--json'], { cwd: repository.path, env: world.env });
    run(process.execPath, 'setup', 'add');
    repository.commit('Installed work');
    repository.push();
    const { draft } = JSON.parse(run(otherNode, 'today', '--date', 'last', '--yes'));
    expect(draft.sourceEventIds).toHaveLength(2);
    expect(world.journal(draft.workDate)).toContain('Installed work');

    const importing = "console.log((await import('devlog-hub/contracts')).CONTRACT_VERSION)";
    expect(
      execFileSync(otherNode, ['--input-type=module', '-e', importing], { cwd }).toString(),
    ).toBe('1\n');
  });
});
