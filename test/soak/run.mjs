import { parseArgs } from 'node:util';
import { loadPhases } from './load.mjs';

const { values: flags } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    kills: { type: 'string', default: '1000' },
    minutes: { type: 'string', default: '40' },
    only: { type: 'string' },
    case: { type: 'string', multiple: true },
  },
});

function wholeNumber(name) {
  if (!/^[1-9]\d{0,5}$/.test(flags[name])) {
    refuse(`--${name} takes a whole number from 1 to 999999, and not "${flags[name]}".`);
  }
  return Number(flags[name]);
}

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const options = { seed: wholeNumber('seed'), kills: wholeNumber('kills'), cases: flags.case };
const minutes = wholeNumber('minutes');
const { PHASES, runPhase, cleanUp } = await loadPhases();
if (flags.only !== undefined && !Object.hasOwn(PHASES, flags.only)) {
  refuse(`There is no phase "${flags.only}". Choose from: ${Object.keys(PHASES).join(', ')}`);
}

if (flags.case !== undefined && flags.only !== 'limits') {
  refuse('--case chooses among the limits. Add --only limits.');
}

async function abandon(reason) {
  console.log(`\nFAILED: ${reason}`);
  await cleanUp().finally(() => process.exit(1));
}
const bound = `the soak did not end within --minutes ${minutes}.`;
setTimeout(abandon, minutes * 60_000, bound).unref();
process.once('SIGINT', () => abandon('interrupted.'));
process.once('SIGTERM', () => abandon('interrupted.'));

const failed = [];
for (const name of flags.only ? [flags.only] : Object.keys(PHASES)) {
  const start = performance.now();
  const hasPassed = await runPhase(() => PHASES[name](options));
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${name}: ${hasPassed ? 'passed' : 'FAILED'} in ${seconds} s\n`);
  failed.push(...(hasPassed ? [] : [name]));
}
console.log(failed.length > 0 ? `FAILED: ${failed.join(', ')}` : 'Passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
