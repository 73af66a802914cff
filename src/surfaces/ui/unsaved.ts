import { keysOf } from './browser-storage.js';

const PREFIX = 'devlog:unsaved:';

/** Where this tab keeps something that was typed for a day, until the server has it. */
export function unsavedKey(date: string, name: string): string {
  return `${PREFIX}${date}:${name}`;
}

export function unsavedDates(): string[] {
  const keys = keysOf('sessionStorage').filter((key) => key.startsWith(PREFIX));
  return [...new Set(keys.map((key) => key.slice(PREFIX.length).replace(/:.*/, '')))].sort();
}
