import fc from 'fast-check';
import { isHeld, newLease } from '../../../src/kernel/publishing/lease.js';
import { nextStep } from '../../../src/kernel/publishing/next-step.js';
import {
  abandoned,
  adopted,
  answered,
  ordered,
  sending,
} from '../../../src/kernel/publishing/transitions.js';

const problem = { code: 'FAULT', message: 'Fault.', fix: 'None.' };
const FAULTS = [
  'none',
  'refused',
  'lost',
  'stored',
  'half',
  'late',
  'killed-before',
  'killed-after',
];

/** The state machine against a model service that lags, loses requests and lands them late. */
class Model {
  copies = [];
  inFlight = [];
  version = 1;
  delivery = undefined;

  constructor(readonly capabilities) {
    this.order();
  }

  order() {
    this.delivery = ordered(this.delivery, {
      wanted: { revision: `r${this.version}`, generation: 0 },
      consentId: 'yes',
    });
  }

  write(intent, revision, state) {
    const sameName = this.capabilities.repeatedCreate === 'harmless' && this.copies[0];
    if (intent.kind === 'create' && !sameName) {
      this.copies.push({ remoteId: `copy${this.copies.length}`, state, revision });
    } else if (intent.kind !== 'create') {
      Object.assign(
        this.copies.find(({ remoteId }) => remoteId === intent.remoteId),
        { state, revision },
      );
    }
    return this.copies.at(-1).remoteId;
  }

  attempt(fault, lags) {
    const known = this.copies.filter(({ remoteId }) => remoteId === this.delivery.copy?.remoteId);
    const step = nextStep(this.delivery, lags ? known : this.copies, this.capabilities);
    if (step.kind === 'send') {
      const held = sending(this.delivery, step.intent, newLease(0, 0));
      const outcome = this.send(step.intent, fault);
      this.delivery = outcome
        ? answered(held, { before: this.delivery, links: [] }, outcome, 0)
        : abandoned(held);
    } else if (step.adopt) {
      this.delivery = adopted(this.delivery, step.adopt, step.adopt.revision);
    }
    return step;
  }

  send(intent, fault) {
    const { revision } = this.delivery.wanted;
    const whole = () => this.write(intent, revision, 'present');
    const effects = {
      stored: whole,
      'killed-after': whole,
      half: () => this.write(intent, undefined, 'incomplete'),
      late: () => this.inFlight.push(whole),
    };
    effects[fault]?.();
    if (fault === 'none') {
      return { outcome: 'delivered', remoteId: whole() };
    }
    return fault.startsWith('killed')
      ? undefined
      : { outcome: fault === 'refused' ? 'refused' : 'unknown', problem };
  }

  land() {
    this.inFlight.splice(0).forEach((write) => write());
  }
}

test('under any faults there is never a second copy, and the end is a whole one or a question', () => {
  const events = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...FAULTS), fc.boolean()) },
    fc.constantFrom(['land'], ['amend']),
  );
  fc.assert(
    fc.property(
      fc.constantFrom('harmless', 'duplicates'),
      fc.array(events, { maxLength: 15 }),
      (repeatedCreate, schedule) => {
        const model = new Model({ access: 'readable', amends: 'in-place', repeatedCreate });
        for (const [event, lags] of schedule) {
          if (event === 'land') {
            model.land();
          } else if (event === 'amend') {
            model.version += 1;
            model.order();
          } else {
            model.attempt(event, lags);
          }
        }
        model.land();
        model.attempt('none', false);
        const last = model.attempt('none', false);
        if (last.kind === 'done') {
          expect(model.copies).toMatchObject([{ state: 'present', revision: `r${model.version}` }]);
        } else {
          expect([repeatedCreate, last.obstacle, model.copies]).toEqual([
            'duplicates',
            'unconfirmed',
            [],
          ]);
        }
      },
    ),
    { seed: 5, numRuns: 3000 },
  );
});

test('a lease outlasts its call, and on another machine ends only with time', () => {
  const lease = { ...newLease(0, 60_000, 'there'), processId: 2 ** 22 + 1 };
  expect([isHeld(lease, 60_001, 'here'), isHeld(lease, 90_000, 'here')]).toEqual([true, false]);
  expect(isHeld(lease, 0, 'there')).toBe(false);
});
