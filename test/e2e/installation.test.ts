import { execFileSync } from 'node:child_process';
import { installProduct } from '../support/installed.js';
import { describeWithOtherNode, otherNode } from '../support/toolchain.js';
import { World } from '../support/world.js';

describeWithOtherNode('the packed product', () => {
  test('installs with scripts disabled, and runs the main job under another Node', () => {
    const world = new World();
    const program = installProduct(world);
    const cwd = world.path('installed');

    const repository = world.repository('api', { remote: true });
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
