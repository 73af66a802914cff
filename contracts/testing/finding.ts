import { inspect } from 'node:util';

/** A broken promise. The fix is in the message, since that is all that a test runner shows. */
export class Finding extends Error {
  override readonly name = 'ConformanceFailure';

  constructor(observed: string, fix: string, cause?: unknown) {
    super(`${observed}\nFix: ${fix}`, cause === undefined ? undefined : { cause });
  }
}

export function demand(condition: boolean, observed: string, fix: string): asserts condition {
  if (!condition) {
    throw new Finding(observed, fix);
  }
}

export function shown(value: unknown): string {
  return inspect(value, { depth: 4, breakLength: Infinity, maxStringLength: 400 });
}

/** Under jest, an error from one of Node's own modules is not `instanceof Error`. */
export function messageIn(error: unknown): string {
  const { message } = Object(error) as { message?: unknown };
  return typeof message === 'string' ? message : shown(error);
}

/** By content alone: under jest, equal objects may have different prototypes. */
export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
