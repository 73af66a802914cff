import { spawnSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { Command } from 'commander';
import { addImport } from '../../src/surfaces/cli/backup.js';
import { PROGRAM, World } from '../support/world.js';

test('one home is piped into another, and a result that cannot be written is a failure', async () => {
  const world = new World();
  await world.cli(['note', 'Reviewed the design']);
  const exported = await world.cli(['export']);
  expect(exported).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Exported 2 records'),
  });

  const other = new World(null);
  const imported = await other.json(['import', '-'], { input: exported.stdout });
  expect(imported).toMatchObject({ ok: true, added: { evidence: 1 } });
  expect(await other.json(['export', 'again.jsonl'])).toMatchObject({ records: { evidence: 1 } });
  expect(other.read('again.jsonl')).toBe(exported.stdout);

  const unwritable = openSync(other.path('again.jsonl'), 'r');
  const options = { env: world.env, stdio: ['ignore', unwritable, 'pipe'], encoding: 'utf8' };
  expect(spawnSync(process.execPath, [PROGRAM, 'export'], options)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The export is incomplete'),
  });
  closeSync(unwritable);
});

test('a subcommand of import gets the flags that import itself also has', async () => {
  const devlog = new Command();
  const subcommand = addImport(devlog, undefined).command('other').option('--dry-run');
  subcommand.option('--json').action(() => undefined);
  await devlog.parseAsync(['import', 'other', '--dry-run', '--json'], { from: 'user' });
  expect(subcommand.opts()).toEqual({ dryRun: true, json: true });
});
