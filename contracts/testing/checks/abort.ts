import { setTimeout as sleep } from 'node:timers/promises';
import { unlessThrown } from '../driver.js';
import { demand, shown } from '../finding.js';
import { logOrder } from '../order.js';
import { type Check, isReadable } from '../trial.js';

const POLL_MS = 5;

const abortedWriteIsNotMade: Check = {
  name: 'an aborted call writes nothing',
  async run(trial) {
    const driver = await trial.open();
    const before = await trial.trace();
    const { outcome } = await driver.publish({ ...logOrder(driver), signal: AbortSignal.abort() });
    demand(
      outcome !== 'delivered' && before === (await trial.trace()),
      `publish went ahead with a signal that was already aborted, and answered "${outcome}".`,
      'Pass `signal` to every request, or call signal.throwIfAborted() before writing.',
    );
  },
};

const abortedSearchIsNoAbsence: Check = {
  name: 'an aborted search throws',
  appliesTo: isReadable,
  async run(trial) {
    const driver = await trial.open();
    const order = { ...logOrder(driver), signal: AbortSignal.abort() };
    const answer = await unlessThrown(driver.reconcile(order));
    demand(
      answer === undefined,
      `With a signal that was already aborted, reconcile answered ${shown(answer)}.`,
      'Pass `signal` to every request, and let the error that it causes through.',
    );
  },
};

const abortEndsTheWait: Check = {
  name: 'an abort ends the wait for an answer, as unknown',
  appliesTo: ({ remote }) => remote.kind === 'service',
  async run(trial) {
    const driver = await trial.open();
    const controller = new AbortController();
    const writesBefore = trial.service.writes();
    await trial.service.loseNextAnswer('silence');
    const publishing = driver.publish({ ...logOrder(driver), signal: controller.signal });
    const abort = (): void => controller.abort();
    // The call has a time limit, so this also ends the loop if no write ever comes.
    publishing.then(abort, abort);
    while (trial.service.writes() === writesBefore && !controller.signal.aborted) {
      await sleep(POLL_MS);
    }
    abort();
    const outcome = await publishing;
    demand(
      outcome.outcome === 'unknown',
      `The write was sent and then aborted, and publish answered ${shown(outcome)}.`,
      'An abort does not take a request back. Answer "unknown", or throw.',
    );
  },
};

export const ABORT_CHECKS = [abortedWriteIsNotMade, abortedSearchIsNoAbsence, abortEndsTheWait];
