import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Variables } from '../../platform/environment.js';

/** An opener that is still running by then has become the browser. */
const FAILS_WITHIN_MS = 1500;

/** Answers whether a browser seems to have taken the address. */
export async function openInBrowser(url: string, variables: Variables): Promise<boolean> {
  const opener = variables.BROWSER || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  const child = spawn(opener, [url], { detached: true, stdio: 'ignore' });
  child.unref();
  const succeeded = once(child, 'exit').then(
    ([code]) => code === 0,
    () => false,
  );
  return Promise.race([succeeded, sleep(FAILS_WITHIN_MS, true)]);
}
