import type { Link } from '../../../contracts/index.js';
import { inject, injectable } from '../../platform/injection.js';
import type { Caller } from '../caller.js';
import { Consents } from '../consent/consents.js';
import { Courier } from './courier.js';
import { DeliveryStore } from './delivery-store.js';
import type { Delivery } from './delivery.js';
import type { ItemReport } from './item-report.js';
import { consentSubject, orderOf, type Plan, writesAnything } from './plan.js';
import type { Target } from './target.js';
import { Targets } from './targets.js';
import { ordered } from './transitions.js';

/** Carries out a stored plan, as far as there is consent for it. */
@injectable()
export class PlanRunner {
  constructor(
    @inject(DeliveryStore) private readonly deliveries: DeliveryStore,
    @inject(Courier) private readonly courier: Courier,
    @inject(Consents) private readonly consents: Consents,
    @inject(Targets) private readonly targets: Targets,
  ) {}

  /** A plan that writes nothing needs none, and one consent covers every retry of its plan. */
  async needsConsent(plan: Plan): Promise<boolean> {
    return writesAnything(plan) && !(await this.consents.find(consentSubject(plan)));
  }

  async run(plan: Plan, target: Target, caller: Caller): Promise<ItemReport[]> {
    const consentId = (await this.consents.find(consentSubject(plan)))?.id;
    // Every item is in the ledger before the first is sent, so a crash leaves none unaccounted for.
    const errands = [];
    for (const [position, item] of plan.items.entries()) {
      const order = { ...orderOf(plan, item, position, target.traits.name), consentId };
      const delivery = await this.deliveries.change(order.identity, (current) =>
        ordered(current, order),
      );
      errands.push({ delivery, item });
    }
    const sends = { links: await this.linksFor(plan.place.owner, plan.draftId, target) };
    const reports: ItemReport[] = [];
    for (const { delivery, item } of errands) {
      caller.progress(`${target.traits.name}: ${item.title}`);
      reports.push(await this.courier.carry(delivery, { target, item, caller, sends }));
    }
    return reports;
  }

  /** Web addresses only: a path on this machine has no place in a shared calendar or a chat. */
  async linksFor(owner: string, draftId: string, { traits }: Target): Promise<Link[]> {
    if (traits.audience) {
      // A link would lead its readers to the whole log.
      return [];
    }
    const names = await this.targets.names();
    const earlier = names.slice(0, names.indexOf(traits.name));
    const isLogAtEarlier = ({ target, wanted }: Delivery): boolean =>
      earlier.includes(target) && wanted.position === 0;
    const logs = (await this.deliveries.ofDraft(owner, draftId)).filter(isLogAtEarlier);
    return logs.flatMap(({ target, copy }) =>
      copy?.url !== undefined && /^https?:\/\//.test(copy.url) ? [{ target, url: copy.url }] : [],
    );
  }
}
