import { isDeepStrictEqual } from 'node:util';
import { unique } from '../../platform/collections.js';
import { inject, injectable } from '../../platform/injection.js';
import { listed } from '../../platform/text.js';
import type { Activity, Scope } from '../capture/activity.js';
import { Capture } from '../capture/capture.js';
import { amendable, type DraftHistory, latestApproved, type Version } from './draft-history.js';
import { type DraftChange, Drafts } from './drafts.js';
import { type DayRequest, Journal, type OpenDay } from './journal.js';
import { catchUp } from './proposal/catch-up.js';
import { followTasks } from './proposal/open-actions.js';
import { propose, proposeItems } from './proposal/propose.js';
import { renderChanges } from './render-draft.js';
import { sameItems } from './revisions.js';

/** Keeps a day's draft up with the day's work. */
@injectable()
export class DayKeeper {
  constructor(
    @inject(Journal) private readonly journal: Journal,
    @inject(Drafts) private readonly drafts: Drafts,
    @inject(Capture) private readonly capture: Capture,
  ) {}

  /**
   * Leaves the day with a draft of all its evidence: a new one, the pending one brought up to date,
   * or an amendment if the approved one would now read differently.
   */
  async prepare(request: DayRequest): Promise<OpenDay & { emptyReason?: string }> {
    const history = await this.drafts.onDate(await this.capture.resolveDate(request.date, request));
    if (history === undefined) {
      const { activity } = await this.journal.read(request);
      const proposal = propose(activity);
      const emptyReason = await this.journal.explainIfEmpty(activity);
      return {
        activity,
        emptyReason,
        history: proposal ? await this.drafts.save(proposal) : undefined,
      };
    }
    const scope = await this.scopeFor(request, history);
    const activity = await this.drafts.activityOf(history, scope, { verify: true });
    activity.warnings.push(...scopeNotices(request, activity));
    const emptyReason = await this.journal.explainIfEmpty(activity);
    return emptyReason
      ? { activity, emptyReason }
      : { activity, history: await this.keepUp(history, activity) };
  }

  /** With no items given, the amendment takes in the day's new work by itself. */
  async amend(change: DraftChange): Promise<DraftHistory> {
    if (change.workItems !== undefined) {
      return this.drafts.amend(change);
    }
    const history = await this.drafts.get(change.draftId);
    const base = amendable(history);
    const scope = change.scope ?? (await this.capture.scopeFor({}, base.source.scope));
    const activity = await this.drafts.activityOf(history, scope, { verify: true });
    const hasNewWork = activity.sourceFingerprint !== base.source.fingerprint;
    return this.drafts.amend(hasNewWork ? { ...catchUp(base, activity), ...change } : change);
  }

  /** Naming a repository must not drop the others from a day that a person has edited or approved. */
  private async scopeFor(request: DayRequest, history: DraftHistory): Promise<Scope> {
    const { scope: earlier, proposed } = history.latest.source;
    const scope = await this.capture.scopeFor(request, earlier);
    if (proposed && latestApproved(history) === undefined) {
      return scope;
    }
    return {
      ...scope,
      repositoryIds: unique([...earlier.repositoryIds, ...scope.repositoryIds]),
      includeRegistered: earlier.includeRegistered || scope.includeRegistered,
    };
  }

  private async keepUp(history: DraftHistory, activity: Activity): Promise<DraftHistory> {
    const change = catchingUp(history, activity);
    if (change === undefined) {
      return history;
    }
    const isOpen = history.latest.status === 'PENDING';
    return isOpen ? this.drafts.update(change) : this.drafts.amend(change);
  }
}

/** The change that would bring a draft up to the day's work, if one is called for. */
export function catchingUp(history: DraftHistory, activity: Activity): DraftChange | undefined {
  const { latest } = history;
  // A rejected draft stays rejected. After a rejected amendment, only newer work opens another.
  const base = latest.status === 'PENDING' ? latest : latestApproved(history);
  if (base === undefined || !isBehind(latest, activity)) {
    return undefined;
  }
  const change = {
    draftId: history.id,
    expectedVersion: latest.number,
    ...catchUp(base, activity),
  };
  if (latest.status === 'PENDING') {
    return change;
  }
  const readsDifferently = renderChanges(base.content, { ...base.content, ...change }) !== '';
  return readsDifferently ? change : undefined;
}

/** A commit that gets a new message keeps its id, so the fingerprint alone would miss that. */
function isBehind(version: Version, activity: Activity): boolean {
  const { status, source, content } = version;
  // A new task is no reason to reopen a day that has been approved.
  const hasOtherTasks =
    status === 'PENDING' && !isDeepStrictEqual(followTasks(version, activity), content.nextActions);
  const isOpenProposal = status === 'PENDING' && source.proposed;
  const isReworded = isOpenProposal && !sameItems(content.workItems, proposeItems(activity));
  return isReworded || hasOtherTasks || source.fingerprint !== activity.sourceFingerprint;
}

/** Where the draft's own scope has overruled what the flags, or their absence, would suggest. */
function scopeNotices(request: DayRequest, { scope, repositories }: Activity): string[] {
  const names = listed(repositories.map((repository) => repository.name));
  const notices: string[] = [];
  if (request.repo === undefined && !scope.includeRegistered) {
    notices.push(`This draft covers only ${names}. Add --all-repos for the rest.`);
  }
  if (request.repo !== undefined && repositories.length > 1) {
    notices.push(`This draft has been edited or approved, so it still covers ${names}.`);
  }
  if (request.allAuthors === undefined && scope.allAuthors) {
    notices.push("This draft has everyone's commits. Add --no-all-authors for yours alone.");
  }
  return notices;
}
