import { Environment, type Variables } from '../environment.js';
import { inject, injectable } from '../injection.js';
import { REDACTED } from '../scrub.js';
import { readSecretsFile } from './secrets-file.js';

@injectable()
export class Secrets {
  private readonly lent = new Set<string>();

  constructor(@inject(Environment) private readonly environment: Environment) {}

  /** The process's variables over those of the `.env` beside the config. */
  async variables(): Promise<Variables> {
    const set = Object.entries(this.environment.variables).filter(([, value]) => value);
    return { ...(await readSecretsFile(this.environment)), ...Object.fromEntries(set) };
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
