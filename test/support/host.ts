import { resolve } from 'node:path';

/** A fake of what DevLog lends an adapter, for tests that call an adapter directly. */
export function fakeHost(dataDirectory: string, variables: Record<string, string> = {}) {
  const cache = new Map();
  const logged: string[] = [];
  const log = (message) => void logged.push(message);
  return {
    dataDirectory,
    logged,
    secret: (name) => variables[name],
    variable: (name) => variables[name],
    resolvePath: (path) => resolve(dataDirectory, path),
    cache: {
      get: async (key) => cache.get(key),
      set: async (key, value) => void cache.set(key, value),
    },
    logger: { debug: log, warn: log },
  };
}
