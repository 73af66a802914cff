import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Secrets } from '../../src/platform/config/secrets.js';
import { environmentOf } from '../support/hosts.js';
import { kernelIn } from '../support/kernel.js';
import { startNotion } from '../support/notion/index.js';
import { World } from '../support/world.js';

async function withNotion() {
  const { notion, config } = await startNotion();
  const world = new World({ targets: { notion: { adapter: 'notion', config } } });
  const writeSecrets = (text) =>
    world.write(join(world.home, '.env'), text.replace('SECRET', notion.token), 0o600);
  return { world, config, writeSecrets, ...kernelIn(world) };
}

test('a .env opens Notion however an editor or a person has saved it', async () => {
  const { writeSecrets, call } = await withNotion();
  const forms = [
    '\ufeffNOTION_TOKEN=SECRET\r\nOTHER=1\r\n',
    'export NOTION_TOKEN="SECRET"\r\n',
    "  NOTION_TOKEN = ' SECRET '  ",
    '# Notion\r\n\r\nNOTION_TOKEN=SECRET # mine\r\n',
  ];
  for (const form of forms) {
    writeSecrets(form);
    const { targets } = await call('list_targets', { check: true });
    expect([form, targets[0].problems]).toEqual([form, []]);
  }
});

test.each(['NOTION_TOKN', 'notion_token'])('%s is named with the likely key', async (name) => {
  const { world, writeSecrets } = await withNotion();
  writeSecrets(`${name}=SECRET\n`);
  const { stdout, stderr } = await world.cli(['doctor']);
  const hint = expect.stringContaining(`sets "${name}". Did you mean "NOTION_TOKEN"?`);
  expect([stdout, stderr]).toEqual([hint, hint]);
});

test("a misspelt key of an adapter's own config is named with the likely one", async () => {
  const { world, config, call } = await withNotion();
  const targets = {
    journal: { adapter: 'markdown', config: { directroy: 'notes' } },
    notion: { adapter: 'notion', config: { ...config, taskOptions: { Status: 'Todo' } } },
    calendar: { adapter: 'caldav', config: { calendarURL: config.baseUrl, username: 'me' } },
  };
  world.configure({ targets });
  expect((await call('list_targets')).targets.map(({ problems }) => problems[0].message)).toEqual([
    expect.stringContaining('Unknown name "directroy". Did you mean "directory"?'),
    expect.stringContaining('taskOptions: Unknown name "Status". Did you mean "status"?'),
    expect.stringContaining('Did you mean "calendarUrl"?'),
  ]);
});

test('a saved secret reads back the same, and goes into no file that git would take', async () => {
  const world = new World();
  const { call } = kernelIn(world);
  for (const secret of ['a#b $c', `it's "x" #1`, 'back\\nslash']) {
    await call('save_secret', { name: 'CALDAV_PASSWORD', secret });
    expect(await new Secrets(environmentOf(world)).variables()).toMatchObject({
      CALDAV_PASSWORD: secret,
    });
  }
  expect(world.read(join(world.home, '.env')).split('\n')).toHaveLength(2);

  const dotfiles = new World();
  dotfiles.repository('.');
  await expect(
    kernelIn(dotfiles).call('save_secret', { name: 'NOTION_TOKEN', secret: 'hush' }),
  ).rejects.toMatchObject({ code: 'SETUP_REFUSED' });
  expect(existsSync(join(dotfiles.home, '.env'))).toBe(false);
});
