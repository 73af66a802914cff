import { groupBy } from '../../../platform/collections.js';
import type { Git } from '../../../platform/git/git.js';
import type { Stores } from '../import-store.js';
import type { Report } from '../report.js';
import { importDraft } from './drafts.js';
import type { OldData, OldDraft } from './files.js';
import { OldDay } from './old-day.js';
import { importPublications } from './publications.js';
import { type ImportedPush, importPushes } from './pushes.js';
import { importRepositories, type Places } from './repositories.js';
import { toVersions, type Translation } from './versions.js';

/** All that goes into the database, each kind after those that it refers to. */
export async function importRecords(
  context: { stores: Stores; git: Git; report: Report },
  data: OldData,
): Promise<Places> {
  const { stores, report } = context;
  const places = await importRepositories(stores, data, report);
  const events = groupBy(data.events, ({ repositoryId }) => repositoryId);
  let pushes: ImportedPush[] = [];
  for (const [id, place] of places) {
    pushes = pushes.concat(await importPushes(context, place, events.get(id) ?? []));
  }
  const translation = await translationOf(stores, places, pushes);
  for (const draft of approvedFirst(data.drafts)) {
    const day = await OldDay.of(draft, pushes, stores);
    await importDraft(stores, draft, toVersions(draft, day, translation), report);
  }
  await importPublications(stores, data, report);
  return places;
}

async function translationOf(
  { repositories }: Stores,
  places: Places,
  pushes: readonly ImportedPush[],
): Promise<Translation> {
  const known = await repositories.all();
  const pairs = [...places].flatMap(([oldId, { location }]) =>
    known.filter(({ id }) => id === location.repositoryId).map((each) => [oldId, each] as const),
  );
  const eventIds = new Map(pushes.map(({ old, push }) => [old.id, push.id]));
  return { repositories: new Map(pairs), eventIds };
}

/** A date has room for one draft. Should the file hold two, the approved one gets it. */
function approvedFirst(drafts: readonly OldDraft[]): OldDraft[] {
  const rankOf = ({ revisions }: OldDraft): number =>
    Number(revisions.at(-1)?.status !== 'APPROVED');
  return drafts.toSorted((a, b) => rankOf(a) - rankOf(b));
}
