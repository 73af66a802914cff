import { hashOf } from '../../platform/hash.js';
import { inject, injectable } from '../../platform/injection.js';
import { type Activity, eventIdsOf, sourceFingerprintOf } from '../capture/activity.js';
import { Capture } from '../capture/capture.js';
import { Repositories } from '../capture/repositories/repositories.js';
import type { Day } from '../capture/work-date.js';
import type { Revision, Source } from './draft-history.js';
import type { Content, ContentInput, ItemInput } from './draft.js';
import { assertCurrent, citedIds, invalid, verifyItems } from './evidence-rules.js';
import { identifyActions } from './next-actions.js';
import { proposeItems } from './proposal/propose.js';

/** Turns what a caller wrote into a version's content, checked against the day's evidence. */
@injectable()
export class Revisions {
  constructor(
    @inject(Capture) private readonly capture: Capture,
    @inject(Repositories) private readonly repositories: Repositories,
  ) {}

  async first(day: Day, input: ContentInput): Promise<Revision> {
    const scope = input.scope ?? (await this.capture.scopeFor({}));
    const activity = await this.capture.read(day, scope, { verify: true });
    assertCurrent(activity, input.sourceFingerprint);
    const content = await this.complete({
      summary: input.summary,
      workItems: verifyItems(input.workItems, input.sourceEventIds, activity),
      nextActions: identifyActions(input.nextActions, []),
    });
    return { content, source: sourceOf(activity, input.workItems) };
  }

  /** What the changes leave out stays as it was, and only a change of evidence is checked anew. */
  async next(day: Day, base: Revision, changes: Partial<ContentInput>): Promise<Revision> {
    const { summary = base.content.summary, nextActions = base.content.nextActions } = changes;
    const touchesEvidence =
      changes.workItems ?? changes.sourceEventIds ?? changes.sourceFingerprint ?? changes.scope;
    const { workItems, source } = touchesEvidence
      ? await this.recheck(day, base, changes)
      : { workItems: base.content.workItems, source: base.source };
    const actions = identifyActions(nextActions, base.content.nextActions);
    return { content: await this.complete({ summary, workItems, nextActions: actions }), source };
  }

  private async recheck(
    day: Day,
    base: Revision,
    changes: Partial<ContentInput>,
  ): Promise<Pick<Content, 'workItems'> & { source: Source }> {
    const { sourceFingerprint, workItems: items = base.content.workItems } = changes;
    const scope = changes.scope ?? (await this.capture.scopeFor({}, base.source.scope));
    const activity = await this.capture.read(day, scope, { verify: true });
    assertCurrent(activity, sourceFingerprint);
    const workItems = verifyItems(items, changes.sourceEventIds, activity);
    if (sourceFingerprint !== undefined) {
      return { workItems, source: sourceOf(activity, items) };
    }
    // Without a fingerprint the caller has not claimed to have seen anything that it does not cite.
    const seen = new Set([...base.source.seenEventIds, ...citedIds(items)]);
    const known = eventIdsOf(activity).filter((id) => seen.has(id));
    const proposed = base.source.proposed && sameItems(items, base.content.workItems);
    const fingerprint = sourceFingerprintOf(day.date, day.timezone, known);
    const source = {
      ...base.source,
      scope: activity.scope,
      seenEventIds: known,
      fingerprint,
      proposed,
    };
    return { workItems, source };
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
      throw invalid(`No repository has the id ${stranger}.`);
    }
    const repositories = known
      .filter(({ id }) => named.includes(id))
      .map(({ id, name, url }) => ({ id, name, url }));
    return { ...written, sourceEventIds: citedIds(written.workItems), repositories };
  }
}

function sourceOf(activity: Activity, items: readonly ItemInput[]): Source {
  return {
    scope: activity.scope,
    dayStartsAt: activity.dayStartsAt,
    fingerprint: activity.sourceFingerprint,
    seenEventIds: eventIdsOf(activity),
    proposed: sameItems(items, proposeItems(activity)),
  };
}

export function sameItems(one: readonly ItemInput[], other: readonly ItemInput[]): boolean {
  const essence = (items: readonly ItemInput[]): string =>
    hashOf(items.map((item) => [item.repositoryId, item.title, item.details, citedIds([item])]));
  return essence(one) === essence(other);
}
