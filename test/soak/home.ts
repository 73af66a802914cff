import { join } from 'node:path';
import { openSqliteToRead } from '../../src/platform/sqlite.js';
import type { World } from '../support/world.js';
import { type Checks, unless } from './checks.js';

/** All that a home has stored, as a new process exports it. */
export async function readHome(world: World) {
  const { code, signal, stdout, stderr } = await world.cli(['export']);
  if (code !== 0) {
    throw new Error(`devlog export ended with ${signal ?? code}: ${stderr}`);
  }
  const lines = stdout.trim().split('\n');
  const records = lines.map((line) => JSON.parse(line));
  const all = (type: string) =>
    records.filter((each) => each.type === type).map(({ data }) => data);
  const evidence = (kind: string) =>
    all('evidence')
      .filter((each) => each.kind === kind)
      .map(({ body }) => body);
  return {
    notes: evidence('note').map(({ text }) => text),
    commits: evidence('commit').map(({ sha }) => sha),
    pushes: evidence('push').map(({ remoteRef, localSha }) => `${remoteRef} ${localSha}`),
    drafts: all('drafts'),
    versions: all('draft_versions'),
    workItems: all('work_items').filter(({ kind }) => kind !== 'workflow'),
  };
}

export type Home = Awaited<ReturnType<typeof readHome>>;

export function checkDatabase(world: World, checks: Checks) {
  const database = openSqliteToRead(join(world.home, 'state.db'));
  const rowsOf = (pragma: string) => database.prepare(`pragma ${pragma}`).all();
  const damage = rowsOf('integrity_check').map((row) => row.integrity_check);
  const orphans = rowsOf('foreign_key_check').map((row) => `${row.table} lacks its ${row.parent}`);
  database.close();
  checks.report('The integrity check is clean', damage.join() === 'ok' ? [] : damage);
  checks.report('The foreign-key check is clean', orphans);
}

export async function checkDoctor(world: World, checks: Checks) {
  const { code, stdout } = await world.cli(['doctor', '--json']);
  const complaints = JSON.parse(stdout)
    .findings.filter(({ status }) => status !== 'ok')
    .map(({ status, area, message }) => `${status}, ${area}: ${message}`);
  checks.report('The doctor has no failure and no warning', [
    ...complaints,
    ...unless(code === 0, `It exited with ${code}`),
  ]);
}
