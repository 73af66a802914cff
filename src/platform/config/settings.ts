import { hostname, userInfo } from 'node:os';
import { join } from 'node:path';
import { Temporal } from 'temporal-polyfill';
import * as z from 'zod';
import { Environment } from '../environment.js';
import { DevLogError } from '../errors.js';
import { createFileOnce, exists, readTypedFile } from '../files.js';
import { Git } from '../git/git.js';
import { inject, injectable } from '../injection.js';
import { ConfigFile } from './config-file.js';
import type { Config } from './config-schema.js';

const identitySchema = z.object({ machineId: z.string(), owner: z.string(), timezone: z.string() });

type Identity = z.infer<typeof identitySchema>;

export type CurrentSettings = Config & Identity;

/**
 * The config, completed by what was true at first run. Those facts are kept in a file beside the
 * database and not in it, because markers derive from the owner and must outlive the database.
 */
@injectable()
export class Settings {
  private identity?: Identity;

  constructor(
    @inject(ConfigFile) private readonly configFile: ConfigFile,
    @inject(Environment) private readonly environment: Environment,
    @inject(Git) private readonly git: Git,
  ) {}

  async current(): Promise<CurrentSettings> {
    const config = await this.configFile.read();
    this.identity ??= await this.loadIdentity(config);
    const { machineId, owner, timezone } = this.identity;
    if (config.owner !== undefined && config.owner !== owner) {
      // A new owner would see none of the old records, and would publish every day again.
      throw new DevLogError(
        'INVALID_CONFIG',
        `${this.configFile.path} names ${config.owner} as owner, but the records here belong to ${owner}.`,
        `Remove "owner", and add ${config.owner} to "authors" to count its commits.`,
      );
    }
    return { ...config, machineId, owner, timezone: config.timezone ?? timezone };
  }

  private async loadIdentity(config: Config): Promise<Identity> {
    const path = join(this.environment.dataDirectory, 'identity.json');
    if (!(await exists(path))) {
      await createFileOnce(path, `${JSON.stringify(await this.firstIdentity(config), null, 2)}\n`);
    }
    const text = await readTypedFile(path, { code: 'STORAGE_ERROR', maximumMebibytes: 1 });
    try {
      return identitySchema.parse(JSON.parse(text ?? ''));
    } catch (error) {
      const fix = 'Restore it, or delete it after putting the "owner" that it held in the config.';
      throw new DevLogError('STORAGE_ERROR', `${path} is damaged.`, fix, error);
    }
  }

  private async firstIdentity(config: Config): Promise<Identity> {
    return {
      machineId: crypto.randomUUID(),
      owner: config.owner ?? (await this.defaultOwner()).toLowerCase(),
      timezone: config.timezone ?? Temporal.Now.timeZoneId(),
    };
  }

  /** The global address comes first, since it does not depend on where DevLog first ran. */
  private async defaultOwner(): Promise<string> {
    const directory = this.environment.workingDirectory;
    const address =
      (await this.git.line(directory, ['config', '--global', 'user.email'])) ??
      (await this.git.line(directory, ['config', 'user.email']));
    return address ?? `${userInfo().username}@${hostname()}`;
  }
}
