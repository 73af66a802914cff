import { approvedDay, DATE } from '../support/day.js';
import { folderTarget } from '../support/folder.js';
import { answering, codeIn, rawServer } from '../support/raw-mcp.js';
import { World } from '../support/world.js';

const NEVER = 'new Promise(() => {})';

/** A sound write-only adapter, but for the methods given. */
function plugin(methods = '', definition = '') {
  return `export default {
    contractVersion: 1,
    name: 'bad',
    configSchema: { '~standard': { validate: (value) => ({ value }) } },
    capabilities: { access: 'write-only', repeatedCreate: 'duplicates', amends: 'never' },
    create: () => ({
      check: async () => ({ destination: { id: import.meta.url, label: 'bad' }, problems: [] }),
      preview: () => [{ key: 'log', title: 'Log', body: '', payload: 1 }],
      publish: async () => ({ outcome: 'delivered', remoteId: '1' }),
      ${methods}
    }),
    ${definition}
  };`;
}

const REJECTING =
  "configSchema: { '~standard': { validate: () => ({ issues: [{ message: 'No room' }] }) } }";

/** By target: the module, and what the user is told. */
const BAD = {
  missing: [undefined, /could not be loaded: Cannot find module/],
  throwing: ['throw new Error("on import")', /could not be loaded: on import/],
  unparsable: ['export default {', /could not be loaded/],
  exiting: ['process.exit(3)', /It called process\.exit\(3\)/],
  empty: ['export const adapter = 1', /is not an adapter\. It has none/],
  newer: [plugin('', 'contractVersion: 2'), /contract version 2, and this DevLog speaks version 1/],
  misconfigured: [plugin('', REJECTING), /is not valid\. No room/],
  hollow: [plugin('', 'create() {}'), /failed in create: its answer breaks the contract/],
  incomplete: [plugin('publish: undefined'), /publish: Expected a function/],
  babbling: [plugin('preview: () => "text"'), /failed in preview: its answer breaks/],
  odd: [plugin('check() { throw Object.create(null); }'), /failed in check: .*null prototype/],
  boasting: [plugin('publish: async () => true'), /failed in publish: its answer breaks/],
  'stuck-import': [`await ${NEVER}`, /did not answer loading/],
  'stuck-check': [plugin(`check: () => ${NEVER}`), /did not answer (?:check|loading)/],
  'stuck-and-throwing': [
    plugin(`check: ({ signal }) => new Promise(() => (signal.onabort = () => null.destroy()))`),
    /did not answer (?:check|loading)/,
  ],
  'stuck-publish': [plugin(`publish: () => ${NEVER}`), /did not answer (?:publish|loading)/],
};

function worldOf(sources: Record<string, string | undefined>) {
  const world = new World();
  const good = folderTarget(world, 'good');
  const entries = Object.entries(sources).map(([name, source]) => {
    const adapter = source ? world.write(`${name}.mjs`, source) : world.path(`${name}.mjs`);
    return [name, { adapter, timeoutSeconds: name.startsWith('stuck') ? 0.3 : 60 }];
  });
  world.configure({ targets: { ...Object.fromEntries(entries), good: good.entry } });
  return { world, good };
}

test('each bad plugin is reported by name, with a fix, and the target after them is served', async () => {
  const names = Object.keys(BAD);
  const { world, good } = worldOf(Object.fromEntries(names.map((name) => [name, BAD[name][0]])));
  await approvedDay(world);

  const { targets } = await world.json(['publish', '--date', DATE, '--yes']);
  for (const [index, name] of names.entries()) {
    const { message, fix } = targets[index].problem ?? targets[index].items[0].problem;
    expect(message).toMatch(BAD[name][1]);
    expect(message).toContain(name);
    expect(fix).toMatch(/\w/);
  }
  expect(good.writes()).toEqual(['log create']);

  const reconciled = await world.json(['reconcile', '--date', DATE]);
  expect(reconciled.targets.at(0)).toMatchObject({ target: 'missing', status: 'UNAVAILABLE' });
  expect(reconciled.targets.at(-1)).toMatchObject({ target: 'good', status: 'SYNCED' });
});

test('errors that escape a plugin leave the server serving, and stdout clean', async () => {
  const mischief = `
    console.log('printed');
    setImmediate(() => { throw new Error('from a timer'); });
    setImmediate(() => process.exit(4));
    Promise.reject('from a promise');`;
  const { world } = worldOf({
    early: mischief + plugin(),
    late: plugin(`check() { ${mischief} }`),
  });
  const { draftId } = await approvedDay(world);
  const { call, output } = rawServer(world);

  await call('list_targets', { check: true });
  const request = { draftId, version: 1, target: 'good' };
  const { previewFingerprint } = (await call('preview_publication', request)).structuredContent;
  const asked = await call('publish_draft', { ...request, previewFingerprint });
  const consent = answering(asked.requestState, codeIn(asked));
  const published = await call('publish_draft', { ...request, previewFingerprint }, consent);

  expect(published.structuredContent.status).toBe('SYNCED');
  expect(output.lines.map((line) => JSON.parse(line).id)).toEqual([1, 2, 3, 4]);
  for (const target of ['early', 'late']) {
    for (const cause of ['from a timer', 'from a promise', 'It called process.exit(4)']) {
      expect(output.stderr).toContain(`The adapter of "${target}" let an error escape: ${cause}`);
    }
  }
});

test("a plugin's malformed address does not cost the report of the others", async () => {
  const delivered = "{ outcome: 'delivered', remoteId: '1', url: 'file:///100% done.md' }";
  const { world } = worldOf({ careless: plugin(`publish: async () => (${delivered})`) });
  await approvedDay(world);
  const { stdout } = await world.cli(['publish', '--date', DATE, '--yes']);
  expect(stdout).toMatch(/file:\/\/\/100% done\.md\ngood: published/);
});

test("an error that is not an adapter's still ends the process", async () => {
  const { world } = worldOf({
    signalling: plugin(`check() { process.kill(process.pid, 'SIGUSR2'); return ${NEVER}; }`),
  });
  const preload = world.write(
    'own.cjs',
    "process.on('SIGUSR2', () => { throw new Error('ours'); });",
  );
  const env = { NODE_OPTIONS: `--require ${preload}` };
  expect(await world.cli(['targets', '--check'], { env })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Error: ours'),
  });
});

test('a package that is there, and cannot be loaded, is not said to be missing', async () => {
  const world = new World({ targets: { a: { adapter: 'closed' }, b: { adapter: '../bare.mjs' } } });
  world.write(`${world.home}/node_modules/closed/package.json`, '{"exports":{"./other":"./x.js"}}');
  world.write('bare.mjs', "import 'its-library';");
  expect((await world.json(['targets'])).targets).toMatchObject([
    { problems: [{ message: expect.stringContaining('No "exports" main') }] },
    { problems: [{ fix: expect.stringContaining('npm install') }] },
  ]);
});

test("a package's folder, and CommonJS from TypeScript, load as well", async () => {
  const world = new World({
    targets: { a: { adapter: '../conditional' }, b: { adapter: '../common' } },
  });
  world.write('conditional/package.json', '{"name":"c","exports":{".":{"import":"./main.mjs"}}}');
  world.write('conditional/main.mjs', plugin());
  world.write('common/package.json', '{"main":"main.js"}');
  const common = plugin()
    .replace('export default', 'exports.default =')
    .replace('import.meta.url', '__filename');
  world.write('common/main.js', `exports.__esModule = true;\n${common}`);
  expect((await world.json(['targets', '--check'])).targets).toMatchObject([
    { destination: 'bad', problems: [] },
    { destination: 'bad', problems: [] },
  ]);
});
