import { setTimeout as sleep } from 'node:timers/promises';
import { rateLimited } from './failure.js';
import { interrupted } from './network-failure.js';

/** A longer wait would leave the call no time for its work, so it is reported instead. */
const LONGEST_WAIT_MS = 30_000;

/** Spaces out the requests of one integration. */
export class Pacer {
  private static readonly pacers = new Map<string, Pacer>();
  private nextTurn = 0;

  /** Notion counts by integration, and an adapter lives for only one operation. */
  static sharedBy(integration: string): Pacer {
    const pacer = Pacer.pacers.get(integration) ?? new Pacer();
    Pacer.pacers.set(integration, pacer);
    return pacer;
  }

  async takeTurn(intervalMs: number, signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const waitMs = Math.max(0, this.nextTurn - now);
    if (waitMs > LONGEST_WAIT_MS) {
      throw rateLimited(Math.ceil(waitMs));
    }
    this.nextTurn = now + waitMs + intervalMs;
    try {
      if (waitMs > 0) {
        await sleep(Math.ceil(waitMs), undefined, { signal });
      }
      signal.throwIfAborted();
    } catch {
      throw interrupted({ inDoubt: false });
    }
  }

  holdFor(waitMs: number): void {
    this.nextTurn = Math.max(this.nextTurn, performance.now() + waitMs);
  }
}
