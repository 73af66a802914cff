import { startNotion } from '../../support/notion/index.js';
import { World } from '../../support/world.js';
import { Checks, unless } from '../checks.js';
import { checkDatabase, checkDoctor } from '../home.js';
import { Server } from '../server.js';
import { SmallDisk } from './small-disk.js';
import { User } from './user.js';

const FULL = { cause: /is full/, fix: /[Ff]ree some space/ };
const READ_ONLY = { cause: /read-only/, fix: /writable/ };
const MOST_NOTES_TO_FILL = 200;

type Scene = Awaited<ReturnType<typeof setScene>>;

export async function tryDiskFaults() {
  const scene = await setScene();
  const { world, user, checks } = scene;
  await fillUnderServer(scene, '2020-01-01');
  await startOnFullDisk(scene, '2020-01-02');
  await startOnReadOnlyDisk(scene, '2020-01-03');
  await fillDuringDelivery(scene, '2020-01-04');

  console.log('\nAfter all four');
  checks.report('No acknowledged write or push is lost or doubled', await user.lostOrDoubled());
  checkDatabase(world, checks);
  await checkDoctor(world, checks);
  return checks.haveHeld;
}

async function setScene() {
  const world = new World(null);
  const disk = new SmallDisk(world.home);
  const remote = await startNotion();
  const notion = { adapter: 'notion', config: remote.config };
  world.configure({ targets: { notion, journal: { adapter: 'markdown' } } });
  world.write(`${world.home}/.env`, `NOTION_TOKEN=${remote.notion.token}\n`, 0o600);
  const repository = world.repository('api', { remote: true });
  repository.commit('First', { at: '2019-01-01T09:00:00Z' });
  await world.json(['setup', 'add', repository.path]);
  return { world, disk, remote, user: new User(world, repository), checks: new Checks() };
}

async function fillUnderServer(scene: Scene, date: string) {
  console.log('The disk fills up under a running server');
  const { world, disk, user } = scene;
  const server = new Server(world);
  await server.must('add_note', { text: `Before ${date}`, date });
  disk.fill(256 * 1024);
  let notes = 0;
  while (notes < MOST_NOTES_TO_FILL && (await user.addNote(server, date)).ok) {
    notes += 1;
  }
  scene.checks.report(`${notes} notes were acknowledged as the last room went`, [
    ...unless(notes > 0 && notes < MOST_NOTES_TO_FILL, 'The disk was to fill among them'),
  ]);
  disk.fill();
  await expectRefusals(scene, server, date, FULL);
  disk.makeRoom();
  await expectRecovery(scene, server, date);
}

async function startOnFullDisk(scene: Scene, date: string) {
  console.log('\nThe disk is full before DevLog starts');
  await scene.world.json(['note', `Before ${date}`, '--date', date]);
  scene.disk.fill();
  const server = new Server(scene.world);
  await expectRefusals(scene, server, date, FULL);
  scene.disk.makeRoom();
  await expectRecovery(scene, server, date);
}

async function startOnReadOnlyDisk(scene: Scene, date: string) {
  console.log('\nThe data folder is read-only');
  await scene.world.json(['note', `Before ${date}`, '--date', date]);
  scene.disk.remount('ro');
  const server = new Server(scene.world);
  await expectRefusals(scene, server, date, READ_ONLY);
  scene.disk.remount('rw');
  const { fix } = await scene.user.addNote(server, date);
  scene.checks.report('A server that started meanwhile asks to be restarted', [
    ...unless(/^Restart/.test(fix), `Its advice is: ${fix}`),
  ]);
  await server.stop();
  await expectRecovery(scene, new Server(scene.world), date);
}

async function fillDuringDelivery({ world, disk, remote, checks }: Scene, date: string) {
  console.log('\nThe disk fills up between a remote write and its record');
  await world.json(['note', 'To be delivered', '--date', date]);
  const publish = () => world.json(['today', '--date', date, '--yes']);
  remote.notion.faultFor = ({ isWrite }) => (isWrite ? disk.fill() : undefined);
  const first = await publish();
  remote.notion.faultFor = () => undefined;
  const problem = first.targets?.[0].problem ?? first;
  checks.report('Publishing fails, with the cause and fix', unclear(problem, world, FULL));

  disk.makeRoom();
  const statuses = (await publish()).targets?.map(({ status }) => status).join();
  const pages = remote.notion.pages(remote.workLogs.dataSourceId);
  const copies = pages.filter(({ properties }) => properties.Date === date).length;
  checks.report('With room again, it ends with one copy', [
    ...unless(statuses === 'SYNCED,SYNCED', `The targets are ${statuses}`),
    ...unless(copies === 1, `The remote has ${copies} copies`),
  ]);
}

async function expectRefusals(scene: Scene, server: Server, date: string, expected) {
  const { world, user, checks } = scene;
  const results = await user.tryEverything(server, date);
  checks.report(
    'Each write is refused, with the folder, the cause and the fix',
    Object.entries(results).flatMap(([name, result]) =>
      unclear(result, world, expected).map((fault) => `${name}: ${fault}`),
    ),
  );
  console.log(`          "${results.add_note.message} ${results.add_note.fix}"`);

  const { findings } = await world.json(['doctor', '--offline']);
  const finding = findings.find(({ area, status }) => area === 'database' && status === 'failed');
  checks.report('The doctor says the same', unclear(finding ?? {}, world, expected));
  checks.report('A commit and a push go through, each with a warning', user.commitAndPush());
}

function unclear({ message = '', fix = '' }, world: World, expected): string[] {
  const isClear =
    message.includes(world.home) && expected.cause.test(message) && expected.fix.test(fix);
  return unless(isClear, `${message} ${fix}`.trim() || 'No failure was reported');
}

async function expectRecovery({ user, checks }: Scene, server: Server, date: string) {
  const results = await user.tryEverything(server, date);
  checks.report(
    'Once that is mended, each write works',
    Object.entries(results).flatMap(([name, { ok, message }]) => unless(ok, `${name}: ${message}`)),
  );
  await server.stop();
}
