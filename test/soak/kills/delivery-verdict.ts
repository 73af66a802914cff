import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Checks, missingFrom, repeatedIn, unless } from '../checks.js';
import type { Home } from '../home.js';
import type { Server } from '../server.js';
import { ACTIONS } from './steps.js';
import type { Scene } from './worker.js';

const SUMMARIES = /Summary \w+ soaked/g;

/** Judges the destinations as the kills left them, and again once every day has been finished. */
export async function checkDeliveries(scene: Scene, home: Home, server: Server, checks: Checks) {
  const places = () => copiesIn(scene).map(({ place }) => place);
  scene.remote.heal();
  const lost = missingFrom(places(), scene.acknowledged.deliveries);
  checks.report('Every acknowledged delivery is at its destination', lost);
  checks.report('No destination has a second copy', repeatedIn(places()));

  const days = approvedDays(home);
  let questions = 0;
  for (const day of days) {
    questions += await finish(server, day, 'journal');
    questions += await finish(server, day, 'notion');
  }
  const copies = copiesIn(scene);
  checks.report(
    `Published again, all ${days.length} approved days have one whole copy of each item (${questions} items asked first)`,
    days.flatMap((day) => faultsOf(day, copies)),
  );
}

/** Read from the destinations themselves, with no adapter. */
function copiesIn({ world, remote }: Scene) {
  const folder = join(world.home, 'journal');
  const files = existsSync(folder) ? readdirSync(folder) : [];
  const dates = files.filter((name) => name.endsWith('.md')).map((name) => basename(name, '.md'));
  const sections = dates.flatMap((date) =>
    (world.journal(date).match(SUMMARIES) ?? []).map((text) => ({
      place: `journal ${date} log`,
      text,
    })),
  );
  return [...sections, ...remote.copies()];
}

function approvedDays({ drafts, versions }: Home) {
  return drafts.flatMap(({ id, work_date: date }) => {
    const approved = versions.filter((each) => each.draft_id === id && each.status === 'APPROVED');
    const [latest] = approved.sort((a, b) => b.version - a.version);
    return latest ? [{ date, draftId: id, version: latest.version, ...latest.content }] : [];
  });
}

/** Answers "resend" where DevLog asks, which is right now that no write is still on its way. */
async function finish(server: Server, { draftId, version }, target: string): Promise<number> {
  const request = { draftId, version, target, selectedNextActionIndexes: [...ACTIONS.keys()] };
  const { previewFingerprint } = await server.must('preview_publication', request);
  const { items } = await server.must('publish_draft', { ...request, previewFingerprint });
  const unknown = items.filter(({ status }) => status === 'UNKNOWN');
  for (const { key } of unknown) {
    await server.must('reconcile_publication', { draftId, target, key, resolution: 'resend' });
  }
  return unknown.length;
}

function faultsOf({ date, summary, workItems }, copies): string[] {
  const textsAt = (place: string) =>
    copies.filter((copy) => copy.place === place).map(({ text }) => text);
  const logs = ['journal', 'notion'].flatMap((target) => {
    const found = textsAt(`${target} ${date} log`).map((text) => text.match(SUMMARIES));
    return unless(found.join() === summary, `${target} ${date} has [${found}], not ${summary}`);
  });
  const page = textsAt(`notion ${date} log`).join();
  const tasks = ACTIONS.flatMap((id) => {
    const { length } = textsAt(`notion ${date} task:${id}`);
    return unless(length === 1, `notion ${date} has ${length} copies of task:${id}`);
  });
  return [
    ...logs,
    ...workItems.flatMap(({ title }) => unless(page.includes(title), `${date} lacks "${title}"`)),
    ...tasks,
  ];
}
