import { Settings } from '../../platform/config/settings.js';
import { DevLogError } from '../../platform/errors.js';
import { inject, injectable } from '../../platform/injection.js';
import { type Activity, evidenceOf } from '../capture/activity.js';
import { Capture, type ScopeRequest } from '../capture/capture.js';
import { dayOf } from '../capture/work-date.js';
import { dayOfDraft, type DraftHistory } from './draft-history.js';
import { amendable, type DraftChange, Drafts } from './drafts.js';
import { explainEmptyDay } from './empty-day.js';
import { catchUp } from './proposal/catch-up.js';
import { propose } from './proposal/propose.js';
import { renderChanges } from './render-draft.js';

export interface DayRequest extends ScopeRequest {
  readonly date?: string;
}

export interface OpenDay {
  readonly activity: Activity;
  readonly history?: DraftHistory;
}

/** A day as a whole: its evidence, and a draft that keeps up with it. */
@injectable()
export class Journal {
  constructor(
    @inject(Capture) private readonly capture: Capture,
    @inject(Drafts) private readonly drafts: Drafts,
    @inject(Settings) private readonly settings: Settings,
  ) {}

  /** Reads a day that has a draft as that draft did, so that their fingerprints can be compared. */
  async read(request: DayRequest, zone: 'configured' | 'of the draft'): Promise<OpenDay> {
    const settings = await this.settings.current();
    const date = await this.capture.resolveDate(request.date, request);
    const found = await this.drafts.onDate(date);
    const usable = zone === 'of the draft' || found?.timezone === settings.timezone;
    const history = usable ? found : undefined;
    const day = history ? dayOfDraft(history) : dayOf(date, settings);
    const scope = await this.capture.scopeFor(request, history?.latest.source.scope);
    return { history, activity: await this.capture.read(day, scope, { verify: true }) };
  }

  async explainIfEmpty(activity: Activity): Promise<string | undefined> {
    if (evidenceOf(activity).length > 0) {
      return undefined;
    }
    const { date, scope } = activity;
    const latestDate = await this.capture.latestDate(date, activity, scope);
    return explainEmptyDay(activity, await this.capture.addressesIn(scope), latestDate);
  }

  async draftOn(date: string | undefined): Promise<DraftHistory> {
    const workDate = await this.resolveDraftDate(date);
    const history = await this.drafts.onDate(workDate);
    if (history === undefined) {
      const fix = `Make one with \`devlog today --date ${workDate}\`, or see \`devlog draft list\`.`;
      throw new DevLogError('DRAFT_NOT_FOUND', `There is no draft for ${workDate}.`, fix);
    }
    return history;
  }

  /**
   * Leaves the day with a draft of all its evidence: a new one, the pending one brought up to date,
   * or an amendment if the approved one now reads differently. A rejection is left standing.
   */
  async prepare(request: DayRequest): Promise<OpenDay> {
    const { activity, history } = await this.read(request, 'of the draft');
    const proposal = propose(activity);
    if (proposal === null) {
      return { activity };
    }
    if (history === undefined) {
      return { activity, history: await this.drafts.save(proposal) };
    }
    const { latest } = history;
    if (latest.source.fingerprint === activity.sourceFingerprint || latest.status === 'REJECTED') {
      return { activity, history };
    }
    const change = {
      draftId: history.id,
      expectedVersion: latest.number,
      ...catchUp(latest, activity),
    };
    if (latest.status === 'PENDING') {
      return { activity, history: await this.drafts.update(change) };
    }
    const readsDifferently = renderChanges(latest.content, { ...latest.content, ...change }) !== '';
    return { activity, history: readsDifferently ? await this.drafts.amend(change) : history };
  }

  /** With no items given, the amendment takes in the day's new work by itself. */
  async amend(change: DraftChange): Promise<DraftHistory> {
    if (change.workItems !== undefined) {
      return this.drafts.amend(change);
    }
    const history = await this.drafts.get(change.draftId);
    const base = amendable(history);
    const scope = change.scope ?? (await this.capture.scopeFor({}, base.source.scope));
    const activity = await this.capture.read(dayOfDraft(history), scope, { verify: true });
    const isBehind = activity.sourceFingerprint !== base.source.fingerprint;
    return this.drafts.amend(isBehind ? { ...catchUp(base, activity), ...change } : change);
  }

  /** Here `last` is the draft that was changed last. */
  private async resolveDraftDate(date: string | undefined): Promise<string> {
    const isLast = date?.trim().toLowerCase() === 'last';
    const [latest] = isLast ? await this.drafts.list({ limit: 1 }) : [];
    return latest?.workDate ?? this.capture.resolveDate(date);
  }
}
