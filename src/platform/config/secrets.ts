import { join } from 'node:path';
import { parse } from 'dotenv';
import { Environment, type Variables } from '../environment.js';
import { readTypedFile } from '../files.js';
import { inject, injectable } from '../injection.js';
import { REDACTED } from '../scrub.js';

@injectable()
export class Secrets {
  private readonly lent = new Set<string>();

  constructor(@inject(Environment) private readonly environment: Environment) {}

  /** The process's variables over those of the `.env` beside the config. */
  async variables(): Promise<Variables> {
    const path = join(this.environment.configDirectory, '.env');
    const text = await readTypedFile(path, { code: 'INVALID_CONFIG', maximumMebibytes: 1 });
    const set = Object.entries(this.environment.variables).filter(([, value]) => value);
    return { ...parse(text ?? ''), ...Object.fromEntries(set) };
  }

  /** Has `mask` hide the value from now on, also in the spellings that a URL or JSON gives it. */
  remember(secret: string): void {
    this.lent.add(secret);
    this.lent.add(encodeURIComponent(secret));
    this.lent.add(JSON.stringify(secret).slice(1, -1));
  }

  mask(text: string): string {
    const longestFirst = [...this.lent].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((masked, secret) => masked.replaceAll(secret, REDACTED), text);
  }
}
