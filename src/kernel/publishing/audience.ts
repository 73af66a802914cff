import { inject, injectable } from '../../platform/injection.js';
import { evidenceOf } from '../capture/activity.js';
import { Capture } from '../capture/capture.js';
import { RepositoryStore } from '../capture/repositories/repository-store.js';
import { dayOf } from '../capture/work-date.js';
import type { DraftHeader, Version } from '../drafts/draft-history.js';
import type { NextAction, WorkItem } from '../drafts/draft.js';
import type { AudienceRules, RepositoryNames } from './audience-rules.js';
import { type AudienceView, type Origin, withhold } from './withholding.js';

/** Applies a target's audience rules to a version, before any adapter sees it. */
@injectable()
export class Audience {
  constructor(
    @inject(Capture) private readonly capture: Capture,
    @inject(RepositoryStore) private readonly repositories: RepositoryStore,
  ) {}

  async view(draft: DraftHeader, version: Version, rules?: AudienceRules): Promise<AudienceView> {
    const { content, source } = version;
    if (rules === undefined) {
      return { content };
    }
    // Most targets have no rules, and need not load a glob matcher.
    const { compileRules } = await import('./audience-rules.js');
    const known = await this.knownRepositories();
    const ofEvent = content.workItems.some(maySpan)
      ? await this.origins(draft, version, known)
      : undefined;
    const originsOf = (piece: WorkItem | NextAction): Origin[] => {
      if (piece.repositoryId) {
        return [known.find(({ id }) => id === piece.repositoryId)];
      }
      return maySpan(piece) ? piece.sourceEventIds.map((id) => ofEvent?.get(id)) : [null];
    };
    const workedIn = known.filter(({ id }) => source.seenRepositoryIds?.includes(id));
    return withhold(content, { originsOf, workedIn }, compileRules(rules));
  }

  /** As they are now and not as the version has them, since a remote may have been added since. */
  private async knownRepositories(): Promise<RepositoryNames[]> {
    const known: RepositoryNames[] = [];
    for (const record of await this.repositories.records()) {
      known.push({ ...record, remotes: await this.repositories.aliasValues(record.id, 'remote') });
    }
    return known;
  }

  /** By event id. */
  private async origins(
    draft: DraftHeader,
    { source }: Version,
    known: readonly RepositoryNames[],
  ): Promise<Map<string, Origin>> {
    const day = dayOf(draft.workDate, {
      timezone: draft.timezone,
      dayStartsAt: source.dayStartsAt,
    });
    const activity = await this.capture.read(day, source.scope, { verify: false });
    return new Map(
      evidenceOf(activity).map(({ eventId, repository }) => [
        eventId,
        repository ? known.find(({ id }) => id === repository.id) : null,
      ]),
    );
  }
}

/** An item that spans repositories names none, so only its evidence tells whose work it holds. */
function maySpan(piece: WorkItem | NextAction): piece is WorkItem {
  return 'sourceEventIds' in piece && !piece.repositoryId && piece.sourceEventIds.length > 1;
}
