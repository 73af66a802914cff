import { DevLogError } from '../../../platform/errors.js';
import {
  type Activity,
  type Evidence,
  evidenceById,
  evidenceOf,
  type Push,
} from '../../capture/activity.js';
import type { Revision, Version } from '../draft-history.js';
import { type Content, type ContentInput, DRAFT_LIMITS, type ItemInput } from '../draft.js';
import { repositoryOf } from '../evidence-rules.js';
import { carriedAmong } from './carried-commits.js';
import { followTasks } from './open-actions.js';
import { proposeItems } from './propose.js';
import { summarise } from './summary.js';

type CaughtUp = Pick<ContentInput, 'summary' | 'workItems' | 'sourceFingerprint' | 'scope'> &
  Pick<Content, 'nextActions'>;

/** Brings a version up to the day's evidence, and keeps every word that a person changed. */
export function catchUp(base: Version, activity: Activity): CaughtUp {
  const kept = base.source.proposed ? [] : followItems(base, activity, DRAFT_LIMITS.items);
  const workItems = kept.length > 0 ? kept : proposeItems(activity);
  const { sourceFingerprint, scope } = activity;
  return {
    summary: followSummary(base, workItems, activity),
    workItems,
    nextActions: followTasks(base, activity),
    sourceFingerprint,
    scope,
  };
}

/** The items as a person left them, and the work since. What they took out stays out. */
export function followItems(
  { content, source }: Revision,
  activity: Activity,
  maximum: number,
): ItemInput[] {
  const items = stillCited(content.workItems, activity);
  return withNewWork(items, new Set(source.seenEventIds), activity, maximum);
}

/** A summary that DevLog wrote follows the items, so that it never names one that was removed. */
export function followSummary(
  { content, source }: Revision,
  items: readonly ItemInput[],
  day: Activity,
): string {
  return source.summarised ? summarise(items, day) : content.summary;
}

/** Evidence leaves a day when its scope is narrowed, a task reopened or a decision deleted. */
function stillCited(items: readonly ItemInput[], activity: Activity): ItemInput[] {
  const byId = evidenceById(activity);
  return items.flatMap((item) => {
    const cited = item.sourceEventIds.flatMap((id) => byId.get(id) ?? []);
    const sourceEventIds = cited.map((event) => event.eventId);
    return cited.length === 0
      ? []
      : [{ ...item, repositoryId: repositoryOf(cited), sourceEventIds }];
  });
}

function withNewWork(
  items: ItemInput[],
  seen: ReadonlySet<string>,
  activity: Activity,
  maximum: number,
): ItemInput[] {
  const isNew = (event: Evidence): boolean => !seen.has(event.eventId);
  const commitsOf = carriedAmong(activity.commits);
  const carriedBy = (push: Push): string[] => commitsOf(push).map((commit) => commit.eventId);

  // A push of commits that the draft has seen joins their items, or stays out as they did.
  const carriesSeenWork = (push: Push): boolean => carriedBy(push).some((id) => seen.has(id));
  const newPushes = activity.activities.filter(isNew);
  const joining = newPushes.filter(carriesSeenWork);
  const joined = items.map((item) => {
    const pushes = joining.filter((push) =>
      carriedBy(push).some((id) => item.sourceEventIds.includes(id)),
    );
    return {
      ...item,
      sourceEventIds: [...item.sourceEventIds, ...pushes.map((push) => push.eventId)],
    };
  });
  const fresh = {
    commits: activity.commits.filter(isNew),
    notes: activity.notes.filter(isNew),
    work: activity.work.filter(isNew),
    activities: newPushes.filter((push) => !carriesSeenWork(push)),
  };
  const room = maximum - items.length;
  if (room === 0 && evidenceOf(fresh).length > 0) {
    const message = `The draft is at the limit of ${maximum} items, and there is new work.`;
    throw new DevLogError('LIMIT_EXCEEDED', message, 'Merge some items to make room.');
  }
  return [...joined, ...proposeItems(fresh, room)];
}
