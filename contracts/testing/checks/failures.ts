import { type Driver, type Order, unlessThrown } from '../driver.js';
import { demand, shown } from '../finding.js';
import { logOrder } from '../order.js';
import { type Check, isReadable, type Trial } from '../trial.js';
import { demandPresent } from './reading.js';

function survivesLoss(loss: 'disconnect' | 'error', name: string): Check {
  return {
    name,
    appliesTo: ({ remote }) => remote.kind === 'service',
    async run(trial) {
      const driver = await trial.open();
      const order = logOrder(driver);
      const writesBefore = trial.service.writes();
      await trial.service.loseNextAnswer(loss);
      const outcome = await driver.publish(order);
      const writes = trial.service.writes() - writesBefore;
      demand(
        outcome.outcome !== 'refused',
        `The write was stored, and publish answered ${shown(outcome)}.`,
        '"refused" promises that nothing was written, and DevLog would send it again. Answer "unknown", or throw.',
      );
      demand(
        writes === 1,
        `publish made ${writes} writes, and should have stopped at the one whose answer was lost.`,
        "Never retry, and turn off your client library's retries. DevLog looks first, and then decides.",
      );
      if (isReadable(trial.subject)) {
        await recover(trial, await trial.open(), order);
      }
    },
  };
}

/** What DevLog does next: it searches, and has a half-written copy finished. */
async function recover(trial: Trial, driver: Driver, order: Order): Promise<void> {
  const [found] = await driver.reconcile(order);
  demand(
    found !== undefined,
    'The first write was stored, and reconcile cannot find it.',
    'Put the marker in the first write, and not in a later one.',
  );
  const { remoteId } = found;
  if (found.state === 'incomplete') {
    await driver.deliver({ ...order, intent: { kind: 'finish', remoteId } });
  }
  await demandPresent(trial, order, remoteId);
}

const failedWriteIsNotDelivered: Check = {
  name: 'a failed write is not delivered',
  async run(trial) {
    const driver = await trial.open();
    await trial.fake.breakDown();
    const { outcome } = await driver.publish(logOrder(driver));
    demand(
      outcome !== 'delivered',
      'The destination was down, and publish answered "delivered".',
      'Look at the answer: fetch does not throw for an error status.',
    );
  },
};

const failedReadThrows: Check = {
  name: 'a failed search throws, and is never taken for an absence',
  appliesTo: isReadable,
  async run(trial) {
    const { driver, order, remoteId } = await trial.published();
    await trial.fake.breakDown();
    const answers = {
      reconcile: await unlessThrown(driver.reconcile(order)),
      status: await unlessThrown(driver.status(order, remoteId)),
    };
    for (const [method, answer] of Object.entries(answers)) {
      demand(
        answer === undefined,
        `The destination was down, and ${method} answered ${shown(answer)}.`,
        'Throw when you cannot tell. DevLog takes an empty answer as leave to create another copy.',
      );
    }
  },
};

export const FAILURE_CHECKS = [
  survivesLoss('disconnect', 'stored, then disconnected, is never refused and never retried'),
  survivesLoss('error', 'stored, then a gateway error, is never refused and never retried'),
  failedWriteIsNotDelivered,
  failedReadThrows,
];
