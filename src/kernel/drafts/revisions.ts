import { unique } from '../../platform/collections.js';
import { hashOf } from '../../platform/hash.js';
import { inject, injectable } from '../../platform/injection.js';
import {
  type Activity,
  eventIdsOf,
  evidenceOf,
  type Scope,
  sourceFingerprintOf,
} from '../capture/activity.js';
import { Capture } from '../capture/capture.js';
import { Repositories } from '../capture/repositories/repositories.js';
import type { Day } from '../capture/work-date.js';
import type { Revision, Source } from './draft-history.js';
import type { Content, ContentInput, ItemInput } from './draft.js';
import { assertCurrent, citedIds, invalidCitation, verifyItems } from './evidence-rules.js';
import { identifyActions } from './next-actions.js';
import { proposeActions } from './proposal/open-actions.js';
import { proposeItems } from './proposal/propose.js';
import { summarise } from './proposal/summary.js';

/** Turns what a caller wrote into a version's content, checked against the day's evidence. */
@injectable()
export class Revisions {
  constructor(
    @inject(Capture) private readonly capture: Capture,
    @inject(Repositories) private readonly repositories: Repositories,
  ) {}

  async first(day: Day, input: ContentInput): Promise<Revision> {
    const activity = await this.read(day, input);
    const content = await this.complete({
      summary: input.summary,
      workItems: verifyItems(input.workItems, input.sourceEventIds, activity),
      nextActions: identifyActions(input.nextActions, []),
    });
    return { content, source: sourceOf(activity, content, eventIdsOf(activity)) };
  }

  /** What the changes leave out stays as it was, and only a change of evidence is checked anew. */
  async next(day: Day, base: Revision, changes: Partial<ContentInput>): Promise<Revision> {
    const { summary = base.content.summary, workItems: items = base.content.workItems } = changes;
    const actions = changes.nextActions ?? base.content.nextActions;
    const written = { summary, nextActions: identifyActions(actions, base.content.nextActions) };
    const keepsOwnSummary = base.source.summarised && summary === base.content.summary;
    const { workItems, sourceEventIds, sourceFingerprint, scope } = changes;
    if ((workItems ?? sourceEventIds ?? sourceFingerprint ?? scope) === undefined) {
      const content = await this.complete({ ...written, workItems: base.content.workItems });
      return { content, source: { ...base.source, summarised: keepsOwnSummary } };
    }

    const activity = await this.read(day, changes, base.source.scope);
    const content = await this.complete({
      ...written,
      workItems: verifyItems(items, sourceEventIds, activity),
    });
    // Without a fingerprint the caller has not claimed to have seen anything that it does not cite.
    const seen = new Set([...base.source.seenEventIds, ...content.sourceEventIds]);
    const seenIds = eventIdsOf(activity).filter(
      (id) => sourceFingerprint !== undefined || seen.has(id),
    );
    const source = sourceOf(activity, content, seenIds, base.source);
    const proposed =
      source.proposed || (base.source.proposed && sameItems(items, base.content.workItems));
    const summarised = source.summarised || keepsOwnSummary;
    const weighedTasks = sourceFingerprint !== undefined && changes.nextActions !== undefined;
    const { proposedActions } = weighedTasks ? source : base.source;
    return { content, source: { ...source, proposed, summarised, proposedActions } };
  }

  private async read(day: Day, input: Partial<ContentInput>, earlier?: Scope): Promise<Activity> {
    const scope = input.scope ?? (await this.capture.scopeFor({}, earlier));
    const activity = await this.capture.read(day, scope, { verify: true });
    assertCurrent(activity, input.sourceFingerprint);
    return activity;
  }

  private async complete(
    written: Omit<Content, 'sourceEventIds' | 'repositories'>,
  ): Promise<Content> {
    const known = await this.repositories.all();
    const named = [...written.workItems, ...written.nextActions].flatMap(
      (each) => each.repositoryId ?? [],
    );
    const stranger = named.find((id) => !known.some((repository) => repository.id === id));
    if (stranger !== undefined) {
      throw invalidCitation(`No repository has the id ${stranger}.`);
    }
    const repositories = known
      .filter(({ id }) => named.includes(id))
      .map(({ id, name, url }) => ({ id, name, url }));
    return { ...written, sourceEventIds: citedIds(written.workItems), repositories };
  }
}

function sourceOf(
  activity: Activity,
  { summary, workItems }: Content,
  seenEventIds: string[],
  earlier?: Source,
): Source {
  const repositoryIds = evidenceOf(activity).flatMap((event) => event.repository?.id ?? []);
  return {
    scope: activity.scope,
    dayStartsAt: activity.dayStartsAt,
    fingerprint: sourceFingerprintOf(activity.date, activity.timezone, seenEventIds),
    seenEventIds,
    seenRepositoryIds: unique([...(earlier?.seenRepositoryIds ?? []), ...repositoryIds]),
    proposed: sameItems(workItems, proposeItems(activity)),
    summarised: summary === summarise(workItems, activity),
    proposedActions: proposeActions(activity),
  };
}

export function sameItems(one: readonly ItemInput[], other: readonly ItemInput[]): boolean {
  const essence = (items: readonly ItemInput[]): string =>
    hashOf(items.map((item) => [item.repositoryId, item.title, item.details, citedIds([item])]));
  return essence(one) === essence(other);
}
