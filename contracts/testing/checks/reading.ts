import type { Order } from '../driver.js';
import { demand, shown } from '../finding.js';
import { markerFor } from '../order.js';
import { type Check, isReadable, type Trial } from '../trial.js';

/** Asks a new adapter, so that the answer can only have come from the destination. */
export async function demandPresent(trial: Trial, order: Order, remoteId: string): Promise<void> {
  const reader = await trial.open();
  const answers = {
    status: [await reader.status(order, remoteId)],
    reconcile: await reader.reconcile(order),
  };
  const wanted = { state: 'present', remoteId, revision: order.revision };
  for (const [method, sightings] of Object.entries(answers)) {
    const [only] = sightings;
    const isPresent = sightings.length === 1 && only?.state === 'present';
    demand(
      isPresent && only.remoteId === remoteId && only.revision === order.revision,
      `${method} should have found just ${shown(wanted)}, and found ${shown(sightings)}.`,
      'Store `marker` and `revision` with the copy on every write, and read them back from there.',
    );
  }
}

const stampComesBack: Check = {
  name: 'the marker and the revision come back',
  appliesTo: isReadable,
  async run(trial) {
    const { order, remoteId } = await trial.published();
    await demandPresent(trial, order, remoteId);
  },
};

const findsOnlyItsMarker: Check = {
  name: 'a search finds no copy with another marker',
  appliesTo: isReadable,
  async run(trial) {
    const { driver, order } = await trial.published();
    for (const marker of [markerFor(order.workDate, 'a colleague'), order.marker.slice(0, -1)]) {
      const sightings = await driver.reconcile({ ...order, marker });
      demand(
        sightings.length === 0,
        `A search for ${marker} found the copy that is marked ${order.marker}.`,
        "Compare whole markers, and not dates or titles. A colleague's log may be in the same place.",
      );
    }
  },
};

const seesBothCopies: Check = {
  name: 'two copies give two sightings',
  appliesTo: isReadable,
  async run(trial) {
    const { driver, order, remoteId } = await trial.published();
    await trial.person('duplicate', remoteId);
    const sightings = await driver.reconcile(order);
    demand(
      sightings.length === 2,
      `The destination has two copies, and reconcile found ${shown(sightings)}.`,
      'Return every match, from every page of results, so that DevLog can ask a person.',
    );
  },
};

const missesDeletedCopy: Check = {
  name: 'a deleted copy is missing',
  appliesTo: isReadable,
  async run(trial) {
    const { driver, order, remoteId } = await trial.published();
    await trial.person('remove', remoteId);
    const status = await driver.status(order, remoteId);
    const sightings = await driver.reconcile(order);
    demand(
      status.state === 'missing' && sightings.length === 0,
      `After a deletion, status answered ${shown(status)} and reconcile ${shown(sightings)}.`,
      'Ask the destination each time, and answer { state: "missing" } and [].',
    );
  },
};

export const READING_CHECKS = [
  stampComesBack,
  findsOnlyItsMarker,
  seesBothCopies,
  missesDeletedCopy,
];
