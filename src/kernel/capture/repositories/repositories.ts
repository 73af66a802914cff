import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Settings } from '../../../platform/config/settings.js';
import { Environment } from '../../../platform/environment.js';
import { DevLogError, hasCode, messageOf } from '../../../platform/errors.js';
import { unlessMissing } from '../../../platform/files.js';
import { Git } from '../../../platform/git/git.js';
import { inject, injectable } from '../../../platform/injection.js';
import { clip, listed } from '../../../platform/text.js';
import {
  type Checkout,
  findCheckout,
  hasCommit,
  primaryRemote,
  readRemotes,
  readRootCommit,
} from './checkout.js';
import { enrol, type IdentityChoice, learnTraits, type Newcomer } from './enrol.js';
import { normaliseRemote, webAddressOf } from './remote-url.js';
import { RepositoryStore } from './repository-store.js';
import type { Location, Repository } from './repository.js';

/** Turns a path into a repository whose identity does not depend on that path. */
@injectable()
export class Repositories {
  constructor(
    @inject(RepositoryStore) private readonly store: RepositoryStore,
    @inject(Settings) private readonly settings: Settings,
    @inject(Environment) private readonly environment: Environment,
    @inject(Git) private readonly git: Git,
  ) {}

  async all(): Promise<Repository[]> {
    return this.store.all(await this.machineId());
  }

  async save(location: Location): Promise<void> {
    await this.store.saveLocation(await this.machineId(), location);
  }

  /** The repository that DevLog was started in, if it was started in one. */
  async current(): Promise<Location | undefined> {
    return this.locateIfPresent('.');
  }

  async locateIfPresent(path: string): Promise<Location | undefined> {
    try {
      return await this.locate(path);
    } catch (error) {
      if (hasCode(error, 'NOT_A_REPOSITORY')) {
        return undefined;
      }
      throw error;
    }
  }

  /** Takes any path inside a repository, a file's too. */
  async locate(path: string, choice: IdentityChoice = {}): Promise<Location> {
    const checkout = await this.checkoutAt(this.environment.resolvePath(path));
    const machineId = await this.machineId();
    const known = await this.store.locationAt(machineId, checkout.gitDirectory);
    const chosen = choice.sameAs !== undefined || choice.separate === true;
    if (known && !chosen && (await this.isStillThere(known))) {
      return known;
    }
    const newcomer = await this.inspect(checkout);
    return this.store.atomically(async (store) => {
      const latest = await store.locationAt(machineId, checkout.gitDirectory);
      if (latest && latest.repositoryId !== known?.repositoryId) {
        // Another process has just done the same.
        return latest;
      }
      return enrol(store, machineId, newcomer, choice);
    });
  }

  /** For a push from a folder that has gone since. All that is left of it is its remote. */
  async recall(checkout: Checkout, remoteUrl: string): Promise<Location> {
    const machineId = await this.machineId();
    const newcomer = { ...checkout, ...traitsOfRemote(checkout, remoteUrl) };
    return this.store.atomically(async (store) => {
      const known = await store.locationAt(machineId, checkout.gitDirectory);
      return known ?? enrol(store, machineId, newcomer, {});
    });
  }

  /** A server may run in no repository, and its caller not know. Then it asks which was meant. */
  private async checkoutAt(path: string): Promise<Checkout> {
    const isFile = (await unlessMissing(stat(path)))?.isFile();
    try {
      return await findCheckout(this.git, isFile ? dirname(path) : path);
    } catch (error) {
      const locations = (await this.all()).flatMap((repository) => repository.locations);
      const paths = locations.filter((each) => each.registered).map((each) => each.path);
      if (!hasCode(error, 'NOT_A_REPOSITORY') || paths.length === 0) {
        throw error;
      }
      const fix = `Which repository do you mean? The registered ones are ${clip(listed(paths), 1000)}.`;
      throw new DevLogError('NOT_A_REPOSITORY', messageOf(error), fix, error);
    }
  }

  /** A folder can be deleted and another project cloned in its place. */
  private async isStillThere(location: Location): Promise<boolean> {
    const { repositoryId, path } = location;
    const roots = await this.store.aliasValues(repositoryId, 'root');
    const remotes = await this.store.aliasValues(repositoryId, 'remote');
    const traits = traitsOfRemote(location, await this.primaryUrl(path));
    const sameRemote = traits.remote !== undefined && remotes.includes(traits.remote);
    const present = await Promise.all(roots.map((root) => hasCommit(this.git, path, root)));
    if (!sameRemote && roots.length > 0 && !present.includes(true)) {
      return false;
    }
    // It may have been empty, or without a remote, when it was first seen.
    const root = roots.length === 0 ? await readRootCommit(this.git, path) : undefined;
    if (root !== undefined || (traits.remote !== undefined && !sameRemote)) {
      await learnTraits(this.store, repositoryId, { ...location, ...traits, root });
    }
    return true;
  }

  private async inspect(checkout: Checkout): Promise<Newcomer> {
    const [url, root] = await Promise.all([
      this.primaryUrl(checkout.path),
      readRootCommit(this.git, checkout.path),
    ]);
    return { ...checkout, ...traitsOfRemote(checkout, url), root };
  }

  private async primaryUrl(path: string): Promise<string | undefined> {
    return primaryRemote(await readRemotes(this.git, path))?.url;
  }

  private async machineId(): Promise<string> {
    return (await this.settings.current()).machineId;
  }
}

function traitsOfRemote({ path }: Checkout, url?: string): Omit<Newcomer, keyof Checkout> {
  if (url === undefined) {
    return { place: path, url: null };
  }
  return { place: path, remote: normaliseRemote(url, path), url: webAddressOf(url) };
}
