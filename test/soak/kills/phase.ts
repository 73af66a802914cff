import { World } from '../../support/world.js';
import { Checks, unless } from '../checks.js';
import { checkDatabase, checkDoctor, readHome } from '../home.js';
import { Random } from '../random.js';
import { Server } from '../server.js';
import { checkDeliveries } from './delivery-verdict.js';
import { Developer } from './developer.js';
import { Acknowledgements, KINDS, Tally } from './record.js';
import { FaultyRemote } from './remote.js';
import { checkDerivedTables, checkStore } from './store-verdict.js';
import { type Scene, Worker } from './worker.js';

const PROCESSES = 8;

export async function killsPhase({ seed, kills }) {
  console.log(`Kills: ${PROCESSES} servers on one home, ${kills} times SIGKILL, seed ${seed}\n`);
  const scene = await setScene(seed, kills);
  await work(scene, seed);
  printTally(scene);

  const { world, tally } = scene;
  const checks = new Checks();
  checks.report('Every kind was both killed and acknowledged, and every fault met', gapsIn(scene));
  checks.report('No call failed, but for losing a race', tally.surprises);
  checkDatabase(world, checks);
  const home = await readHome(world);
  checkStore(scene, home, checks);
  const server = new Server(world);
  await checkDerivedTables(scene, home, server, checks);
  await checkDeliveries(scene, home, server, checks);
  await server.stop();
  await checkDoctor(world, checks);
  return checks.haveHeld;
}

async function setScene(seed: number, kills: number): Promise<Scene> {
  const remote = await FaultyRemote.start(new Random(seed, 'remote'));
  const { config, notion } = remote.fake;
  const world = new World();
  world.configure({
    targets: { journal: { adapter: 'markdown' }, notion: { adapter: 'notion', config } },
  });
  world.write(`${world.home}/.env`, `NOTION_TOKEN=${notion.token}\n`, 0o600);
  const repository = world.repository('api', { remote: true });
  repository.commit('First', { at: '2019-01-01T09:00:00Z' });
  await world.json(['setup', 'add', repository.path]);
  const developer = new Developer(world, repository);
  return {
    world,
    developer,
    remote,
    acknowledged: new Acknowledgements(),
    tally: new Tally(kills),
  };
}

async function work(scene: Scene, seed: number) {
  const names = Array.from({ length: PROCESSES }, (_, number) => `w${number}`);
  const runs = names.map((name) => new Worker(scene, new Random(seed, name), name).run());
  try {
    await Promise.all(runs);
  } finally {
    // If one has thrown, the others must not start servers in a folder that is being removed.
    scene.tally.killsLeft = -Infinity;
    await Promise.allSettled(runs);
  }
}

function printTally({ tally, acknowledged, remote }: Scene) {
  const row = (name, kills, writes) =>
    console.log(name.padEnd(12) + String(kills).padStart(19) + String(writes).padStart(22));
  const { amounts } = acknowledged;
  const writes = KINDS.reduce((sum, kind) => sum + amounts[kind], 0);
  row('Kind', 'Kills during a call', 'Writes acknowledged');
  KINDS.forEach((kind) => row(kind, tally.kills[kind], amounts[kind]));
  row('all', tally.killsLanded, writes);
  const faults = Object.entries(remote.faults).map(([name, amount]) => `${amount} ${name}`);
  console.log(`
Kills in deliveries that came as the remote took a write: ${tally.killsAtRemoteWrite}.
Further kills that came just after the answer, and are not counted: ${tally.killsAfterAnswer}.
The remote, a fake of Notion: ${faults.join(', ')}.
`);
}

/** A run that never met a hazard shows nothing about it. */
function gapsIn({ tally, acknowledged, remote }: Scene): string[] {
  const advice = 'Raise --kills.';
  return [
    ...KINDS.flatMap((kind) => [
      ...unless(tally.kills[kind] > 0, `No kill landed in ${kind}. ${advice}`),
      ...unless(acknowledged.amounts[kind] > 0, `No ${kind} were acknowledged. ${advice}`),
    ]),
    ...Object.entries(remote.faults).flatMap(([name, amount]) =>
      unless(amount > 0, `The remote had no ${name}. ${advice}`),
    ),
  ];
}
