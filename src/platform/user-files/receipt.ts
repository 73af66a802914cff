import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Environment } from '../environment.js';
import { DevLogError } from '../errors.js';
import { replaceFile, unlessMissing } from '../files.js';
import { hashOf } from '../hash.js';

const displacedSchema = z.object({
  path: z.string(),
  keys: z.array(z.string()),
  value: z.unknown(),
});

const factsSchema = z.object({
  /** The file, if it was there but held nothing. Any other that ends up empty is deleted. */
  blankText: z.string().optional(),
  /** Objects and lists that were there but empty. Any other that ends up empty is removed. */
  emptyKeys: z.array(z.string()).default([]),
  /** Entries that made way for ours, in this file or another. */
  displaced: z.array(displacedSchema).default([]),
});

export type Displaced = z.output<typeof displacedSchema>;
type Facts = z.output<typeof factsSchema>;

/** What undoing a change needs to know, and the changed file no longer shows. Most need none. */
export class Receipt {
  private constructor(
    private readonly path: string,
    readonly facts: Facts,
  ) {}

  static async open({ dataDirectory }: Environment, changedPath: string): Promise<Receipt> {
    const path = join(dataDirectory, 'undo', `${hashOf(changedPath).slice(0, 16)}.json`);
    const text = await unlessMissing(readFile(path, 'utf8'));
    try {
      return new Receipt(path, factsSchema.parse(JSON.parse(text ?? '{}')));
    } catch {
      const message = `${path}, which tells how to restore ${changedPath}, is damaged.`;
      throw new DevLogError('STORAGE_ERROR', message, 'Copy what you need from it, and delete it.');
    }
  }

  async save(): Promise<void> {
    const { blankText, emptyKeys, displaced } = this.facts;
    if (blankText === undefined && emptyKeys.length + displaced.length === 0) {
      await this.discard();
    } else {
      await replaceFile(this.path, `${JSON.stringify(this.facts, null, 2)}\n`);
    }
  }

  async discard(): Promise<void> {
    await rm(this.path, { force: true });
  }
}
