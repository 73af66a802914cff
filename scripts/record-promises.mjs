import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { importSource } from './bundle.mjs';

async function write(path, snapshot) {
  const options = { ...(await resolveConfig(path)), parser: 'json' };
  writeFileSync(path, await format(JSON.stringify(snapshot), options));
}

const { record } = await importSource('test/promises/interface/record.ts');
const breaks = await record(write);
if (breaks.length > 0) {
  console.error(`Nothing was recorded, since these would break programs:\n${breaks.join('\n')}`);
  process.exitCode = 1;
}
