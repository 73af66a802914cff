import { demand, shown } from '../finding.js';
import { logOrder, orderOf } from '../order.js';
import { sampleLog } from '../sample-log.js';
import { type Check, isReadable } from '../trial.js';

const namesOneDestination: Check = {
  name: 'check names the same destination every time',
  async run(trial) {
    const { destination: before } = await (await trial.open()).check();
    await trial.published();
    const { destination: after } = await (await trial.create()).check();
    demand(
      before?.id === after?.id,
      `The destination was ${shown(before)}, and then ${shown(after)}.`,
      'Derive the id from the place alone. DevLog forgets what it sent when the id changes.',
    );
  },
};

const storesEachItem: Check = {
  name: 'publish stores each item once',
  async run(trial) {
    const driver = await trial.open();
    const log = sampleLog();
    for (const [index, item] of driver.preview(log).entries()) {
      await driver.deliver(orderOf(item, log));
      const copies = await trial.copies();
      demand(
        copies.length === index + 1,
        `After ${index + 1} delivered, the fake has ${copies.length}: ${shown(copies)}.`,
        'Store one copy of the item that is passed, and answer "delivered" only once it is stored.',
      );
    }
  },
};

const readsWriteNothing: Check = {
  name: 'reads write nothing',
  async run(trial) {
    async function watch<Result>(method: string, read: () => Promise<Result>): Promise<Result> {
      const before = await trial.trace();
      const result = await read();
      demand(
        before === (await trial.trace()),
        `${method} wrote to the destination.`,
        'Write only in publish. Every other method runs before anyone has consented.',
      );
      return result;
    }
    const driver = await watch('create or check', () => trial.open());
    const order = await watch('preview', () => Promise.resolve(logOrder(driver)));
    if (isReadable(trial.subject)) {
      await watch('reconcile', () => driver.reconcile(order));
      const remoteId = await driver.deliver(order);
      await watch('status', () => driver.status(order, remoteId));
      await watch('reconcile', () => driver.reconcile(order));
    }
  },
};

const repeatsHarmlessly: Check = {
  name: 'a repeated create leaves one copy',
  appliesTo: ({ definition }) => definition.capabilities.repeatedCreate === 'harmless',
  async run(trial) {
    const [one, other] = [await trial.open(), await trial.open()];
    const order = logOrder(one);
    await Promise.all([one.publish(order), other.publish(order)]);
    await other.deliver(order);
    const copies = await trial.copies();
    demand(
      copies.length === 1,
      `Three creates of one item, two of them at once, left ${copies.length} copies.`,
      'Write to a name that derives from the marker, or declare repeatedCreate: "duplicates".',
    );
  },
};

export const DELIVERY_CHECKS = [
  namesOneDestination,
  storesEachItem,
  readsWriteNothing,
  repeatsHarmlessly,
];
