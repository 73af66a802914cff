import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { World } from './world.js';

const ADAPTER = pathToFileURL(resolve('test/support/folder-adapter.mjs')).href;

const READABLE = { access: 'readable', repeatedCreate: 'duplicates', amends: 'in-place' };

/** A third party's adapter on a fake service, and the means to look at and tamper with it. */
export function folderTarget(world: World, name = 'team', capabilities = {}, prelude = '') {
  const directory = world.path(`${name}-service`);
  mkdirSync(`${directory}/copies`, { recursive: true });
  const source = `import { folderAdapter } from '${ADAPTER}';
    ${prelude}
    export default folderAdapter(${JSON.stringify({ ...READABLE, ...capabilities })});`;
  const fail = (faults) => world.write(`${directory}/faults.json`, JSON.stringify(faults));
  const save = (copy) => world.write(`${directory}/copies/${copy.remoteId}`, JSON.stringify(copy));
  const copies = () =>
    readdirSync(`${directory}/copies`).map((id) =>
      JSON.parse(world.read(`${directory}/copies/${id}`)),
    );
  fail({});
  return {
    entry: { adapter: world.write(`${name}-adapter.mjs`, source), config: { directory } },
    fail,
    save,
    copies,
    remove: (copy) => rmSync(`${directory}/copies/${copy.remoteId}`),
    /** Does the work while a call stands at a `pause` fault, and then lets that call go on. */
    async duringPause(work) {
      while (!existsSync(`${directory}/paused`)) {
        await sleep(10);
      }
      await work();
      rmSync(`${directory}/paused`);
    },
    /** Every call of `publish`, as "key intent". */
    writes: () =>
      existsSync(`${directory}/writes`) ? world.read(`${directory}/writes`).trim().split('\n') : [],
  };
}
