import type { Driver, Order } from '../driver.js';
import { demand, isSame, shown } from '../finding.js';
import { logOrder, markerFor } from '../order.js';
import { amendedLog, FIRST_WORDS, LATER_WORDS } from '../sample-log.js';
import { type Check, isReadable, type Subject } from '../trial.js';
import { demandPresent } from './reading.js';

const THEIR_WORDS = 'Words of my own';

function amendsInPlace({ definition }: Subject): boolean {
  return definition.capabilities.amends === 'in-place';
}

function update(driver: Driver, remoteId: string, overwrite = false): Order {
  return { ...logOrder(driver, amendedLog()), intent: { kind: 'update', remoteId, overwrite } };
}

/** An adapter need not publish the summary, but if it previews it, the copy must have it. */
function isAmended(copy: string, { item }: Order): boolean {
  return copy.includes(LATER_WORDS) || !item.body.includes(LATER_WORDS);
}

const replacesInPlace: Check = {
  name: 'an amendment replaces the copy in place',
  appliesTo: amendsInPlace,
  async run(trial) {
    const { driver, remoteId } = await trial.published();
    const order = update(driver, remoteId);
    const updatedId = await (await trial.open()).deliver(order);
    const copies = await trial.copies();
    const [copy = ''] = copies;
    demand(
      copies.length === 1 && isAmended(copy, order) && !copy.includes(FIRST_WORDS),
      `An update should leave one copy, with only the new text. It left ${shown(copies)}.`,
      'For the intent "update", replace the content of `intent.remoteId`.',
    );
    await demandPresent(trial, order, updatedId);
  },
};

const keepsEdits: Check = {
  name: "an amendment never loses a person's edit",
  appliesTo: (subject) => amendsInPlace(subject) && !subject.remote.uneditable,
  async run(trial) {
    const { driver, order, remoteId } = await trial.published();
    await trial.person('edit', remoteId, THEIR_WORDS);
    const edited = await trial.copies();
    const status = await driver.status(order, remoteId);
    demand(
      status.state === 'edited',
      `A person edited the copy, and status answered ${shown(status)}.`,
      'Store a checksum of what you write, and answer "edited" when it no longer fits.',
    );
    const { outcome } = await driver.publish(update(driver, remoteId));
    demand(
      outcome === 'refused' && isSame(edited, await trial.copies()),
      `An update of an edited copy, without \`overwrite\`, ended as "${outcome}".`,
      'Read the copy first. If it is edited, write nothing and answer "refused".',
    );
    const overwrite = update(driver, remoteId, true);
    await driver.deliver(overwrite);
    const text = (await trial.copies()).join('\n');
    demand(
      text.includes(THEIR_WORDS) && isAmended(text, overwrite),
      `An overwrite should leave the new text and the person's words. It left ${shown(text)}.`,
      'Keep what they wrote, below the new content for example.',
    );
  },
};

const followsUp: Check = {
  name: 'an amendment follows up, and leaves the first copy',
  appliesTo: ({ definition }) => definition.capabilities.amends === 'follow-up',
  async run(trial) {
    const { driver, order: first, remoteId } = await trial.published();
    const [original] = await trial.copies();
    const order: Order = {
      ...logOrder(driver, amendedLog()),
      marker: markerFor(first.workDate, 'a follow-up'),
      intent: { kind: 'follow-up', remoteId },
    };
    const followUpId = await (await trial.open()).deliver(order);
    const copies = await trial.copies();
    const added = copies.filter((copy) => copy !== original);
    demand(
      copies.length === 2 && added.length === 1 && isAmended(added.join(), order),
      `A follow-up should add one copy and change none. It left ${shown(copies)}.`,
      'For the intent "follow-up", create a new item. Leave `intent.remoteId` as it is.',
    );
    if (isReadable(trial.subject)) {
      await demandPresent(trial, first, remoteId);
      await demandPresent(trial, order, followUpId);
    }
  },
};

export const AMENDMENT_CHECKS = [replacesInPlace, keepsEdits, followsUp];
