import type { Destination } from '../../../contracts/index.js';
import { Settings } from '../../platform/config/settings.js';
import { DevLogError } from '../../platform/errors.js';
import { hashOf } from '../../platform/hash.js';
import { inject, injectable } from '../../platform/injection.js';
import type { DraftHeader, Version } from '../drafts/draft-history.js';
import { DeliveryStore } from './delivery-store.js';
import { type Delivery, type Place, revisionOf } from './delivery.js';
import { look } from './look.js';
import { nextStep, type Step } from './next-step.js';
import { explain, OBSTACLES } from './obstacles.js';
import { PlanStore } from './plan-store.js';
import { orderOf, type Plan, type PlannedItem } from './plan.js';
import { slotFor } from './slots.js';
import type { Target } from './target.js';
import { ordered } from './transitions.js';
import { toWorkLog } from './work-log.js';

export interface PlanRequest {
  readonly draft: DraftHeader;
  readonly version: Version;
  readonly selectedIds: readonly string[];
  readonly target: Target;
}

/** An item before the destination has been looked at. */
export type OutlinedItem = Omit<PlannedItem, 'action'>;

export interface Outline {
  readonly place: Place;
  readonly label: string;
  readonly ledger: readonly Delivery[];
  readonly items: readonly OutlinedItem[];
}

/** Works out what publishing would do. It reads the destination, and writes nothing to it. */
@injectable()
export class Planner {
  constructor(
    @inject(DeliveryStore) private readonly deliveries: DeliveryStore,
    @inject(PlanStore) private readonly plans: PlanStore,
    @inject(Settings) private readonly settings: Settings,
  ) {}

  /** What the adapter makes of the version, set beside the ledger. */
  async outline(request: PlanRequest, known?: Destination): Promise<Outline> {
    const { draft, version, selectedIds, target } = request;
    const { owner } = await this.settings.current();
    const { id, label } = known ?? (await target.destination());
    const place = { owner, destination: id, workDate: draft.workDate, timezone: draft.timezone };
    const ledger = await this.ledgerOf(place, draft, label);
    const previewed = await target.preview(toWorkLog(draft, version.content, selectedIds));
    const items = previewed.map((item): OutlinedItem => {
      const revision = revisionOf(item.payload);
      const wish = { key: item.key, revision, version: version.number };
      const slot = slotFor(wish, ledger, target.traits.capabilities);
      const earlier = ledger.find(({ identity }) => identity.itemKey === slot.itemKey);
      return { ...item, ...slot, revision, generation: earlier?.generation ?? 0 };
    });
    return { place, label, ledger, items };
  }

  async plan(request: PlanRequest): Promise<Plan> {
    const outline = await this.outline(request);
    const items: PlannedItem[] = [];
    for (const item of outline.items) {
      const delivery = hypothetical(request, outline, item);
      const sightings = await look(request.target, delivery, item);
      const step = nextStep(delivery, sightings, request.target.traits.capabilities);
      items.push(withAction(item, delivery, step, request.target));
    }
    return this.store(request, outline, items);
  }

  /** The fingerprint leaves the actions out, so that one consent covers the retries of a payload. */
  private async store(
    request: PlanRequest,
    { place, label }: Outline,
    items: PlannedItem[],
  ): Promise<Plan> {
    const { draft, version, selectedIds } = request;
    const wishes = items.map(({ itemKey, revision, generation }) => [
      itemKey,
      revision,
      generation,
    ]);
    const fingerprint = hashOf([draft.id, version.number, place.destination, selectedIds, wishes]);
    const plan = {
      fingerprint,
      draftId: draft.id,
      version: version.number,
      place,
      label,
      selectedIds,
      items,
    };
    await this.plans.save(plan);
    return plan;
  }

  private async ledgerOf(place: Place, draft: DraftHeader, label: string): Promise<Delivery[]> {
    const ledger = await this.deliveries.onDate(place);
    const other = ledger.find(
      ({ draftId, copy, sentRevisions }) =>
        draftId !== draft.id && (copy ?? sentRevisions.length > 0),
    );
    if (other) {
      throw new DevLogError(
        'DAILY_PUBLICATION_CONFLICT',
        `${draft.workDate} was published to ${label} from another draft, counted in ${other.identity.timezone}.`,
        `Amend that draft (${other.draftId}) instead. A date has one log at each destination.`,
      );
    }
    return ledger.filter(({ draftId }) => draftId === draft.id);
  }
}

/** The row as it would be once the item is ordered. Nothing is stored. */
function hypothetical(request: PlanRequest, outline: Outline, item: OutlinedItem): Delivery {
  const { draft, version, target } = request;
  const plan = { draftId: draft.id, version: version.number, place: outline.place };
  const earlier = outline.ledger.find(({ identity }) => identity.itemKey === item.itemKey);
  const position = outline.items.indexOf(item);
  const delivery = ordered(earlier, orderOf(plan, item, position, target.traits.name));
  // A write that is still under way is, for now, one whose outcome is not known.
  return delivery.state === 'sending' ? { ...delivery, state: 'unknown' } : delivery;
}

function withAction(
  item: OutlinedItem,
  delivery: Delivery,
  step: Step,
  target: Target,
): PlannedItem {
  if (step.kind === 'done') {
    return { ...item, action: 'unchanged' };
  }
  if (step.kind === 'send') {
    return { ...item, action: step.intent.kind === 'finish' ? 'update' : step.intent.kind };
  }
  if (step.obstacle === 'missing' || step.obstacle === 'moved') {
    const { code, message } = OBSTACLES[step.obstacle];
    const problem = { code, message, fix: 'Publishing this plan creates a new one.' };
    return { ...item, action: 'create', generation: item.generation + 1, problem };
  }
  const problem = explain(step.obstacle, delivery, target.traits.capabilities);
  return { ...item, action: 'blocked', problem };
}
