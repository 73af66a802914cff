import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));

export const CHROMIUM_PATH = [
  ...onPath('chromium'),
  ...onPath('google-chrome'),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find((path) => existsSync(path));

export const CHROMIUM_INSTALL = 'sudo apt-get install chromium';

/** The system's own browser, with a home of its own, and able to reach nothing but loopback. */
export function launchChromium(home) {
  if (CHROMIUM_PATH === undefined) {
    throw new Error(`Chromium was not found. Install it with: ${CHROMIUM_INSTALL}`);
  }
  return chromium.launch({
    executablePath: CHROMIUM_PATH,
    env: { PATH: process.env.PATH, HOME: home },
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      // These two only save work.
      '--disable-gpu',
      '--disable-site-isolation-trials',
    ],
  });
}
