import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { launchChromium } from './chromium.mjs';

const USAGE =
  'Usage: npm run screenshot -- REPOSITORY --author ADDRESS --date YYYY-MM-DD [--timezone ZONE] [--output FILE]';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    author: { type: 'string' },
    date: { type: 'string' },
    timezone: { type: 'string', default: 'UTC' },
    output: { type: 'string', default: 'docs/images/day.png' },
  },
});
if (positionals.length !== 1 || !options.author || !options.date) {
  console.error(USAGE);
  process.exit(2);
}

const home = realpathSync(mkdtempSync(join(tmpdir(), 'devlog-screenshot-')));
const env = {
  PATH: process.env.PATH,
  HOME: home,
  DEVLOG_HOME: join(home, 'devlog'),
  DEVLOG_PORT: '0',
};

function devlog(...words) {
  const command = [resolve('dist/devlog.js'), ...words, '--json'];
  return JSON.parse(execFileSync(process.execPath, command, { env, cwd: home }));
}

/** A clone is registered, so that the repository itself gets no hook. */
function setUp(source) {
  const clone = join(home, basename(source));
  execFileSync('git', ['clone', '--quiet', '--', source, clone], { env });
  const journal = { adapter: 'markdown', config: { directory: '~/notes/devlog' } };
  const config = { owner: options.author, timezone: options.timezone, targets: { journal } };
  mkdirSync(env.DEVLOG_HOME);
  writeFileSync(join(env.DEVLOG_HOME, 'config.json'), JSON.stringify(config));
  devlog('setup', 'add', clone);
  const { emptyReason } = devlog('today', '--date', options.date);
  if (emptyReason !== undefined) {
    throw new Error(emptyReason);
  }
}

/** The draft is DevLog's own proposal: nothing in the picture is written for it. */
async function photograph(link) {
  const browser = await launchChromium(home);
  try {
    const viewport = { width: 1200, height: 800 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
    await page.goto(link);
    await page.getByRole('button', { name: 'Approve and publish' }).waitFor();
    await page.getByLabel('Title of item 1', { exact: true }).hover();
    await page.locator('.pointed').first().waitFor();
    await page.screenshot({ path: options.output });
  } finally {
    await browser.close();
  }
}

try {
  setUp(resolve(positionals[0]));
  await photograph(devlog('ui', '--date', options.date).url);
  console.log(`Wrote ${options.output}`);
} finally {
  devlog('daemon', 'stop');
  rmSync(home, { recursive: true, force: true });
}
