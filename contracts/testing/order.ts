import { createHash } from 'node:crypto';
import type { Item } from '../delivery.js';
import type { WorkLog } from '../work-log.js';
import type { Driver, Order } from './driver.js';
import { sampleLog } from './sample-log.js';

function digest(value: unknown, length: number): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, length);
}

export function markerFor(workDate: string, key: string): string {
  return `devlog:${workDate}:${digest(key, 20)}`;
}

/** What DevLog would pass to create this item. */
export function orderOf(item: Item<unknown>, { workDate, timezone }: WorkLog): Order {
  return {
    item,
    workDate,
    timezone,
    marker: markerFor(workDate, item.key),
    revision: digest(item.payload, 32),
    intent: { kind: 'create' },
    links: [],
    signal: new AbortController().signal,
  };
}

/** The same for the day's log, which is the first item. A preview without one has been refused. */
export function logOrder(driver: Driver, log = sampleLog()): Order {
  const [item] = driver.preview(log) as [Item<unknown>];
  return orderOf(item, log);
}
