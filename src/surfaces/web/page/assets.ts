import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Program } from '../../program.js';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'font-src data:',
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  // A click is consent, so no other page may lay itself over this one.
  "frame-ancestors 'none'",
  // The browser itself then refuses to turn any string into markup.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  // Under `no-referrer`, the page's own requests may carry "Origin: null", and be refused.
  'referrer-policy': 'same-origin',
  'cache-control': 'no-store',
};

export async function sendAsset(
  response: ServerResponse,
  program: Program,
  name: string,
  type: string,
): Promise<void> {
  const content = await readFile(join(program.directory, 'ui', name));
  response.writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(content);
}
