import { groupBy, unique } from '../../platform/collections.js';
import { type Activity, covers, type Evidence, evidenceOf } from '../capture/activity.js';
import { workDateOf } from '../capture/work-date.js';
import { type DraftHistory, latestApproved, type Version } from '../drafts/draft-history.js';
import type { ItemInput } from '../drafts/draft.js';
import { followItems, followSummary } from '../drafts/proposal/catch-up.js';
import { proposeItems } from '../drafts/proposal/propose.js';
import { summarise } from '../drafts/proposal/summary.js';

/** The best telling of one day that there is. */
export interface Account {
  readonly date: string;
  readonly activity: Activity;
  readonly approved: Version | undefined;
  readonly summary: string;
  readonly items: readonly ItemInput[];
}

/** For each day of a span that has evidence or an approved draft, the oldest first. */
export function accountsOf(span: Activity, drafts: ReadonlyMap<string, DraftHistory>): Account[] {
  const byDate = groupBy(evidenceOf(span), (event) => dateOf(event, span));
  const accounts = unique([...byDate.keys(), ...drafts.keys()])
    .sort()
    .map((date) => accountOf(dayFrom(span, date, byDate.get(date) ?? []), drafts.get(date)));
  return accounts.filter(({ items }) => items.length > 0);
}

/** A person said no to the whole day. Rejecting an amendment leaves the approved version standing. */
export function isSetAside(draft: DraftHistory): boolean {
  return draft.latest.status === 'REJECTED' && latestApproved(draft) === undefined;
}

/** What was approved; or else the draft as a person has edited it; or else DevLog's proposal. */
function accountOf(activity: Activity, draft: DraftHistory | undefined): Account {
  const { date, scope } = activity;
  const approved = draft && latestApproved(draft);
  const version = approved ?? draft?.latest;
  const written = version?.content.workItems ?? [];
  const covered = written.filter(({ repositoryId }) => covers(scope, repositoryId));
  const items = approved ? covered : unreviewedItems(activity, version);
  // A written summary may tell of a repository that this report leaves out.
  if (version === undefined || covered.length < written.length) {
    return { date, activity, approved, items, summary: summarise(items, activity) };
  }
  const summary = approved ? approved.content.summary : followSummary(version, items, activity);
  return { date, activity, approved, items, summary };
}

/** Unlike a draft, a report's day may be empty, and has no limit on its items. */
function unreviewedItems(activity: Activity, version: Version | undefined): ItemInput[] {
  return version === undefined || version.source.proposed
    ? proposeItems(activity)
    : followItems(version, activity, Infinity);
}

function dateOf(event: Evidence, span: Activity): string {
  if ('date' in event) {
    return event.date;
  }
  if ('authoredAt' in event) {
    return workDateOf(Date.parse(event.authoredAt), span);
  }
  return workDateOf(
    Date.parse('attemptedAt' in event ? event.attemptedAt : event.occurredAt),
    span,
  );
}

function dayFrom(span: Activity, date: string, events: readonly Evidence[]): Activity {
  return {
    ...span,
    date,
    commits: events.filter((event) => 'authoredAt' in event),
    activities: events.filter((event) => 'attemptedAt' in event),
    notes: events.filter((event) => 'text' in event),
    work: events.filter((event) => 'itemId' in event),
  };
}

/** A push of what the draft already tells is no news. */
export function hasLaterWork({ approved, activity }: Account): boolean {
  const seen = new Set(approved?.source.seenEventIds);
  const events = [...activity.commits, ...activity.notes, ...activity.work];
  return approved !== undefined && events.some(({ eventId }) => !seen.has(eventId));
}
