import { POSTGRES_PROGRAMS, startPostgres } from '../../support/jest/postgres-server.mjs';
import { afterTest } from '../../support/temporary.js';
import { World } from '../../support/world.js';
import { Checks, unless } from '../checks.js';
import { Server, ServerDied } from '../server.js';
import { type Bench, type Case, MEBIBYTE } from './case.js';
import { FILE_CASES } from './file-cases.js';
import { HISTORY_CASES } from './history-cases.js';
import { AMOUNT_CASES, TEXT_CASES } from './log-cases.js';
import { WORK_CASES } from './work-cases.js';

const HEAP_MEBIBYTES = 256;
/** Far more than a refusal takes, so that only one which does the work first can miss it. */
const SLOWEST_REFUSAL_MS = 10_000;

export async function limitsPhase() {
  console.log(
    `Limits: each at its limit and far above, with --max-old-space-size=${HEAP_MEBIBYTES}`,
  );
  console.log('At the limit it must read back whole. Above, the refusal must name the limit.');
  const checks = new Checks();
  const onBothEngines = [...WORK_CASES, ...HISTORY_CASES, ...TEXT_CASES];
  await tryAll('On SQLite', [...onBothEngines, ...FILE_CASES, ...AMOUNT_CASES], {}, checks);
  if (POSTGRES_PROGRAMS === undefined) {
    checks.report('On PostgreSQL', ['It is not installed: apt install postgresql']);
    return false;
  }
  const postgres = await startPostgres();
  afterTest(postgres.remove);
  const variables = { DEVLOG_DATABASE_URL: postgres.urlOf('postgres') };
  await tryAll('On PostgreSQL', onBothEngines, variables, checks);
  return checks.haveHeld;
}

async function tryAll(heading: string, cases: Case[], variables: object, checks: Checks) {
  console.log(`\n        ${rowOf(heading, 'Limit', 'Far above', 'Refused in')}`);
  const bench = newBench(variables);
  for (const each of cases) {
    const below = await orFault(bench, () => tryAtLimit(each, bench));
    const above = await orFault(bench, () => tryFarAbove(each, bench));
    const limit = `${each.limit.toLocaleString('en')} ${each.unit}`;
    const time = above.milliseconds === undefined ? '' : `${Math.round(above.milliseconds)} ms`;
    checks.report(rowOf(each.what, limit, each.far.toLocaleString('en'), time), [
      ...below.faults.map((fault) => `At the limit: ${fault}`),
      ...above.faults.map((fault) => `Far above: ${fault}`),
    ]);
  }
  await bench.server.stop();
}

function rowOf(what: string, limit: string, far: string, time: string): string {
  return what.padEnd(46) + limit.padStart(18) + far.padStart(12) + time.padStart(12);
}

function newBench(variables: object) {
  const world = new World();
  Object.assign(world.env, variables, { NODE_OPTIONS: `--max-old-space-size=${HEAP_MEBIBYTES}` });
  const repository = world.repository();
  repository.commit('First', { at: '2019-01-01T09:00:00Z' });
  let days = 0;
  const newDate = () => new Date(Date.UTC(2020, 0, (days += 1))).toISOString().slice(0, 10);
  return { world, repository, server: new Server(world), newDate };
}

async function tryAtLimit({ prepare, limit }: Case, bench: Bench) {
  const { send, isWhole } = await prepare(bench, limit);
  const answer = await send();
  const faults = answer.ok
    ? unless(await isWhole(answer), 'it did not read back whole')
    : [`it was refused: ${answer.message}`];
  return { faults };
}

async function tryFarAbove({ prepare, limit, unit, far }: Case, bench: Bench) {
  const { send } = await prepare(bench, far);
  const start = performance.now();
  const { ok, message = '' } = await send();
  const milliseconds = performance.now() - start;
  const figures = unit === 'MiB' ? `${limit} MiB|${limit * MEBIBYTE} bytes` : `${limit} `;
  const namesLimit = new RegExp(`(?:of|than) (?:${figures})`).test(message.replaceAll(',', ''));
  const faults = [
    ...(ok ? ['it was accepted'] : unless(namesLimit, `the limit is not named: ${message}`)),
    ...unless(milliseconds < SLOWEST_REFUSAL_MS, 'the refusal was slow'),
  ];
  return { faults, milliseconds };
}

/** A case that runs the server out of memory must not take the others with it. */
async function orFault(bench, trial): Promise<{ faults: string[]; milliseconds?: number }> {
  try {
    return await trial();
  } catch (error) {
    if (error instanceof ServerDied) {
      bench.server = new Server(bench.world);
    }
    return { faults: [error.message] };
  }
}
