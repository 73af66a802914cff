import * as z from 'zod';
import { unique } from '../../platform/collections.js';
import { clip, count, listed } from '../../platform/text.js';
import type { Content, NextAction, WorkItem } from '../drafts/draft.js';
import type { Permits, RepositoryNames } from './audience-rules.js';

const NAMES_SHOWN = 3;
const TITLE_LENGTH = 100;

/** What a target's audience rules keep from it. It is for the user, and no adapter sees it. */
export const withheldSchema = z.object({
  repositories: z.array(z.string()),
  items: z.array(z.string()),
  nextActions: z.array(z.string()),
  /** Titles of what reached this destination earlier and is not in this plan. It stays there. */
  alreadySent: z.array(z.string()),
});

export type Withheld = z.infer<typeof withheldSchema>;

/** Where a piece of a draft comes from: null for no repository, undefined where that is not known. */
export type Origin = RepositoryNames | null | undefined;

export interface Provenance {
  readonly originsOf: (piece: WorkItem | NextAction) => readonly Origin[];
  /** Every repository that had work that day, whether or not the draft has an item for it. */
  readonly workedIn: readonly RepositoryNames[];
}

export interface AudienceView {
  /** Without work items when the whole day is withheld. */
  readonly content: Content;
  readonly withheld?: Omit<Withheld, 'alreadySent'>;
}

/**
 * Free text cannot be filtered, and may speak of the work that is kept back. So once anything is
 * withheld, only what is tied to permitted repositories stays, under a new summary. That holds for
 * work whose items were taken out of the draft too, since the summary may still name it.
 */
export function withhold(
  content: Content,
  { originsOf, workedIn }: Provenance,
  permits: Permits,
): AudienceView {
  const isForbidden = (origin: Origin): boolean => origin === undefined || !permits(origin);
  const origins = [...content.workItems, ...content.nextActions].flatMap(originsOf);
  const forbidden = [...origins, ...workedIn].filter(isForbidden);
  if (forbidden.length === 0) {
    return { content, withheld: { repositories: [], items: [], nextActions: [] } };
  }
  const stays = (piece: WorkItem | NextAction): boolean =>
    originsOf(piece).every((origin) => origin !== null && !isForbidden(origin));
  const workItems = content.workItems.filter(stays);
  // Next actions alone make no log.
  const nextActions = workItems.length > 0 ? content.nextActions.filter(stays) : [];
  const summary = summaryOf(workItems, namesOf(workItems.flatMap(originsOf)));
  const withheld = {
    repositories: namesOf(forbidden),
    items: without(content.workItems, workItems).map(({ title }) => title),
    nextActions: without(content.nextActions, nextActions).map(({ text }) => text),
  };
  return { content: { ...content, summary, workItems, nextActions }, withheld };
}

export function withholdsAnything(withheld: Withheld | undefined): boolean {
  const { repositories = [], items = [], nextActions = [] } = withheld ?? {};
  return repositories.length + items.length + nextActions.length > 0;
}

/** From the approved items alone, so that it is the same whenever it is made. */
function summaryOf(items: readonly WorkItem[], names: readonly string[]): string {
  const places = names.length > NAMES_SHOWN ? count(names.length, 'repository') : listed(names);
  const titles = items
    .slice(0, NAMES_SHOWN)
    .map(({ title }) => clip(title.replace(/\.$/, ''), TITLE_LENGTH));
  const more = items.length > NAMES_SHOWN ? [`and ${items.length - NAMES_SHOWN} more`] : [];
  return `Work in ${places}: ${[...titles, ...more].join('; ')}.`;
}

function namesOf(origins: readonly Origin[]): string[] {
  return unique(origins.flatMap((origin) => origin?.name ?? [])).sort();
}

function without<Piece>(all: readonly Piece[], kept: readonly Piece[]): Piece[] {
  return all.filter((piece) => !kept.includes(piece));
}
