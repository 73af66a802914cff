type Shelf = 'localStorage' | 'sessionStorage';

/** A sandboxed App has no storage, and a browser may refuse it. Memory then stands in. */
const remembered = new Map<string, string | undefined>();

export function recall(shelf: Shelf, key: string): string | undefined {
  if (remembered.has(key)) {
    return remembered.get(key);
  }
  try {
    return window[shelf].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keysOf(shelf: Shelf): string[] {
  const inMemory = [...remembered.keys()].filter((key) => remembered.get(key) !== undefined);
  try {
    return [...inMemory, ...Object.keys(window[shelf])];
  } catch {
    return inMemory;
  }
}

export function remember(shelf: Shelf, key: string, value: string | undefined): void {
  try {
    if (value === undefined) {
      window[shelf].removeItem(key);
    } else {
      window[shelf].setItem(key, value);
    }
    remembered.delete(key);
  } catch {
    remembered.set(key, value);
  }
}
