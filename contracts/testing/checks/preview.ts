import type { Item } from '../../delivery.js';
import type { WorkLog } from '../../work-log.js';
import { demand, isSame, shown } from '../finding.js';
import { amendedLog, sampleLog } from '../sample-log.js';
import type { Check } from '../trial.js';

const ANOTHER_TIME = Date.UTC(2001, 1, 3, 4, 5, 6);

const PURITY_FIX =
  'Build the items from the log and the config alone. DevLog hashes the payload to tell whether anything has changed.';

/** `preview` is synchronous, so nothing else can run while the globals are swapped. */
function inAnotherWorld<Result>(work: () => Result): { result: Result; requests: number } {
  const { Date: RealDate, fetch: realFetch } = globalThis;
  let requests = 0;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, given): object =>
      Reflect.construct(target, given.length > 0 ? given : [ANOTHER_TIME]) as object,
    get: (target, key): unknown => (key === 'now' ? () => ANOTHER_TIME : Reflect.get(target, key)),
  });
  globalThis.fetch = () => {
    requests += 1;
    return new Promise(() => undefined);
  };
  try {
    const result = work();
    return { result, requests };
  } finally {
    Object.assign(globalThis, { Date: RealDate, fetch: realFetch });
  }
}

function selecting(log: WorkLog, ids: readonly string[]): WorkLog {
  const nextActions = log.nextActions.map((each) => ({ ...each, selected: ids.includes(each.id) }));
  return { ...log, nextActions };
}

function keysOf(items: readonly Item<unknown>[]): string[] {
  return items.map((item) => item.key);
}

const isPure: Check = {
  name: 'preview is pure',
  async run(trial) {
    const [driver, other] = [await trial.open(), await trial.open()];
    const log = sampleLog();
    const { result, requests } = inAnotherWorld(() => driver.preview(log));
    demand(requests === 0, 'preview called fetch.', PURITY_FIX);
    demand(isSame(log, sampleLog()), 'preview changed the log that it was given.', PURITY_FIX);
    for (const again of [driver.preview(sampleLog()), other.preview(sampleLog())]) {
      const observed = `One log gave two previews: ${shown(result)} and ${shown(again)}.`;
      demand(isSame(result, again), observed, PURITY_FIX);
    }
  },
};

const hasLastingKeys: Check = {
  name: 'keys are unique, and outlast an amendment',
  async run(trial) {
    const driver = await trial.open();
    // The driver refuses a preview in which a key repeats.
    for (const ids of [['first', 'second'], ['first']]) {
      const before = keysOf(driver.preview(selecting(sampleLog(), ids)));
      const after = keysOf(driver.preview(selecting(amendedLog(), ids)));
      demand(
        isSame(before.toSorted(), after.toSorted()),
        `Rewording and reordering changed the keys from ${shown(before)} to ${shown(after)}.`,
        "Use a fixed key for the log, and an action's `id` for its task. A new key makes a second copy.",
      );
    }
  },
};

const selectionOnlyAdds: Check = {
  name: 'selecting a next action changes no other item',
  async run(trial) {
    const driver = await trial.open();
    const all = driver.preview(sampleLog());
    for (const item of driver.preview(selecting(sampleLog(), []))) {
      demand(
        all.some((other) => isSame(item, other)),
        `The item "${item.key}" differs once next actions are selected.`,
        'Let `selected` decide only whether an action gets an item of its own.',
      );
    }
  },
};

export const PREVIEW_CHECKS = [isPure, hasLastingKeys, selectionOnlyAdds];
