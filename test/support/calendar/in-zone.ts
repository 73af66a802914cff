import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { temporaryDirectory } from '../temporary.js';

/** Publishes and reads back in a process of its own, since a jest worker cannot change its zone. */
export async function publishInZone(zone, { name, config, password }, log) {
  const outfile = join(temporaryDirectory(), 'publish.mjs');
  const contents = `
    import definition from '../../../adapters/${name}/index.ts';
    import { drive } from './driver.ts';
    const { config, password, log } = JSON.parse(process.argv[2]);
    const host = { secret: () => password, resolvePath: (path) => path };
    const target = await drive(definition, config, host);
    const { remoteId } = await target.create({ log });
    const status = await target.status(remoteId, { log });
    console.log(JSON.stringify([status, ...(await target.reconcile({ log }))]));`;
  await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  const command = [outfile, JSON.stringify({ config, password, log })];
  const env = { PATH: process.env.PATH, TZ: zone };
  const { stdout } = await promisify(execFile)(process.execPath, command, { env });
  return JSON.parse(stdout);
}
