import { readdir } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { resolve as resolveImport } from 'import-meta-resolve';
import * as z from 'zod';
import { type AdapterDefinition, CONTRACT_VERSION, type Host } from '../../contracts/index.js';
import type { AdapterLoader } from '../kernel/publishing/adapter-loader.js';
import { Cache } from '../platform/cache.js';
import { Secrets } from '../platform/config/secrets.js';
import { Environment } from '../platform/environment.js';
import { DevLogError, messageOf } from '../platform/errors.js';
import { inject, injectable } from '../platform/injection.js';
import { Logger } from '../platform/logger.js';
import { describeIssues, explainIssue, suggestion } from '../platform/schema-issues.js';

const callable = z.custom((value) => typeof value === 'function', 'Expected a function');

const repeatedCreate = z.enum(['harmless', 'duplicates']);

const definitionSchema = z.object({
  contractVersion: z.literal(CONTRACT_VERSION, `This DevLog speaks version ${CONTRACT_VERSION}`),
  name: z.string().min(1),
  configSchema: z.custom((value) => '~standard' in Object(value), 'Expected a Standard Schema'),
  capabilities: z.discriminatedUnion('access', [
    z.object({
      access: z.literal('readable'),
      repeatedCreate,
      amends: z.enum(['in-place', 'follow-up', 'never']),
    }),
    z.object({
      access: z.literal('write-only'),
      repeatedCreate,
      amends: z.enum(['follow-up', 'never']),
    }),
  ]),
  create: callable,
});

/** Loads first-party adapters and anyone else's by the same `import()`. */
@injectable()
export class ModuleLoader implements AdapterLoader {
  constructor(
    @inject(Environment) private readonly environment: Environment,
    @inject(Secrets) private readonly secrets: Secrets,
    @inject(Cache) private readonly cache: Cache,
    @inject(Logger) private readonly logger: Logger,
  ) {}

  async load(specifier: string): Promise<AdapterDefinition> {
    const firstParty = await this.firstPartyNames();
    let exported: unknown;
    try {
      exported = ((await import(this.locate(specifier, firstParty))) as { default?: unknown })
        .default;
    } catch (error) {
      throw new DevLogError(
        'ADAPTER_NOT_LOADED',
        `The adapter "${specifier}" could not be loaded: ${messageOf(error)}${suggestion(specifier, firstParty)}`,
        `Use ${firstParty.join(', ')}, the path of a module, or a package installed in ${this.environment.configDirectory}.`,
        error,
      );
    }
    const { error } = definitionSchema.safeParse(exported, { error: explainIssue });
    if (error) {
      const message = `The default export of "${specifier}" is not an adapter. ${describeIssues(error.issues)}`;
      throw new DevLogError('ADAPTER_NOT_LOADED', message, 'Update the adapter, or DevLog.');
    }
    return exported as AdapterDefinition;
  }

  async hostFor(target: string): Promise<Host> {
    const { environment, secrets, cache, logger } = this;
    const variables = await secrets.variables();
    const variable = (name: string): string | undefined => {
      const value = variables[name]?.trim() || undefined;
      const hint = value === undefined ? secrets.noteMissing(name) : undefined;
      if (hint !== undefined) {
        logger.warn(hint);
      }
      return value;
    };
    return {
      variable,
      secret(name) {
        const value = variable(name);
        if (value !== undefined) {
          secrets.remember(value);
        }
        return value;
      },
      resolvePath: (path) => environment.resolvePath(path, environment.configDirectory),
      dataDirectory: environment.dataDirectory,
      cache: {
        get: (key) => cache.get(`target:${target}:${key}`),
        set: (key, value, timeToLiveMs) =>
          cache.set(`target:${target}:${key}`, value, timeToLiveMs),
      },
      logger: {
        debug: (message) => logger.debug(`${target}: ${message}`),
        warn: (message) => logger.warn(`${target}: ${message}`),
      },
    };
  }

  private get firstPartyDirectory(): string {
    return join(this.environment.programDirectory, 'adapters');
  }

  private async firstPartyNames(): Promise<string[]> {
    return (await readdir(this.firstPartyDirectory)).map((file) => file.replace(/\.js$/, ''));
  }

  /** Never from the working directory, where a repository could supply code of its own. */
  private locate(specifier: string, firstParty: readonly string[]): string {
    const { configDirectory } = this.environment;
    if (firstParty.includes(specifier.toLowerCase())) {
      return pathToFileURL(join(this.firstPartyDirectory, `${specifier.toLowerCase()}.js`)).href;
    }
    if (isAbsolute(specifier) || /^(?:\.\.?|~)\//.test(specifier)) {
      return pathToFileURL(this.environment.resolvePath(specifier, configDirectory)).href;
    }
    try {
      return resolveImport(specifier, pathToFileURL(join(configDirectory, 'config.json')).href);
    } catch {
      // Not beside the config, so `import()` looks among the packages installed with DevLog.
      return specifier;
    }
  }
}
