import { resolve } from 'node:path';
import { inspect } from 'node:util';
import type { Host } from '../host.js';
import type { FakeRemote } from './fake-remote.js';

/** The fields of an answer in which DevLog masks the secrets that it has lent. */
const MASKED_FIELDS = ['code', 'message', 'fix', 'label', 'url'];

/** Everything that DevLog would show or store of an adapter's words, as it would do so. */
export class Transcript {
  readonly entries: { readonly source: string; readonly text: string }[] = [];
  readonly lent = new Set<string>();

  addUnmasked(source: string, value: unknown): void {
    const text = inspect(value, { depth: null, maxStringLength: null, maxArrayLength: null });
    this.entries.push({ source, text });
  }

  addMasked(source: string, text: string): void {
    this.entries.push({ source, text: this.mask(text) });
  }

  addAnswer(method: string, answer: unknown): void {
    const text = JSON.stringify(answer, (key, value: unknown) =>
      typeof value === 'string' && MASKED_FIELDS.includes(key) ? this.mask(value) : value,
    );
    this.entries.push({ source: `the answer of ${method}`, text });
  }

  private mask(text: string): string {
    const spellings = [...this.lent].flatMap((secret) => [secret, encodeURIComponent(secret)]);
    return spellings.reduce((masked, secret) => masked.replaceAll(secret, '[REDACTED]'), text);
  }
}

/** Its cache starts empty, as DevLog's may at any time. */
export function fakeHost(
  { secrets, variables }: Pick<FakeRemote, 'secrets' | 'variables'>,
  dataDirectory: string,
  transcript: Transcript,
): Host {
  const values = { ...variables, ...secrets };
  const cache = new Map<string, unknown>();
  const log = (message: string): void => transcript.addMasked('a log line', message);
  return {
    dataDirectory,
    variable: (name) => values[name],
    secret(name) {
      const value = values[name];
      if (value) {
        transcript.lent.add(value);
      }
      return value;
    },
    resolvePath: (path) => resolve(dataDirectory, path),
    cache: {
      get: (key) => Promise.resolve(cache.get(key)),
      set(key, value) {
        transcript.addUnmasked('the cache', [key, value]);
        cache.set(key, value);
        return Promise.resolve();
      },
    },
    logger: { debug: log, warn: log },
  };
}
