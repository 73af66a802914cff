import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { DevLogError } from '../../../platform/errors.js';
import { hashOf } from '../../../platform/hash.js';
import { listed, shellQuote, singleLine } from '../../../platform/text.js';
import type { Checkout } from './checkout.js';
import { type KnownRepository, recognise, type Traits } from './recognise.js';
import type { RepositoryStore } from './repository-store.js';
import type { Location, Repository } from './repository.js';

export interface Newcomer extends Checkout, Traits {
  readonly url: string | null;
}

/** A person's answer, where the traits cannot tell. */
export interface IdentityChoice {
  /** A repository's name, or the start of its id. */
  readonly sameAs?: string;
  readonly separate?: boolean;
}

/** Gives a clone at a new location its repository, known or new. Run it in a transaction. */
export async function enrol(
  store: RepositoryStore,
  machineId: string,
  newcomer: Newcomer,
  choice: IdentityChoice,
): Promise<Location> {
  const repositories = await store.all(machineId);
  const known = await findKnown(store, repositories, newcomer, choice);
  const repositoryId = known?.id ?? (await createRepository(store, repositories, newcomer));

  // A moved folder stays registered, and its old place is not reported missing for ever.
  const vanished = known?.locations.filter((location) => !existsSync(location.gitDirectory)) ?? [];
  for (const old of vanished) {
    await store.forgetLocation(machineId, old);
  }
  const { gitDirectory, path } = newcomer;
  const registered = vanished.some((old) => old.registered);
  const location = { repositoryId, gitDirectory, path, registered, hookPath: null };
  await store.saveLocation(machineId, location);
  await learnTraits(store, repositoryId, newcomer);
  return location;
}

export async function learnTraits(
  store: RepositoryStore,
  repositoryId: string,
  { remote, root, url }: Newcomer,
): Promise<void> {
  if (remote !== undefined) {
    await store.addAlias(repositoryId, { kind: 'remote', value: remote });
  }
  if (root !== undefined) {
    await store.addAlias(repositoryId, { kind: 'root', value: root });
  }
  if (url !== null) {
    await store.setUrl(repositoryId, url);
  }
}

async function findKnown(
  store: RepositoryStore,
  repositories: readonly Repository[],
  newcomer: Newcomer,
  { sameAs, separate }: IdentityChoice,
): Promise<Repository | undefined> {
  if (sameAs !== undefined) {
    return findNamed(repositories, sameAs);
  }
  if (separate) {
    return undefined;
  }
  const related = await sharingATrait(store, repositories, newcomer);
  const known = await Promise.all(related.map((each) => withTraits(store, each)));
  const recognition = recognise(newcomer, known);
  if (recognition.verdict === 'ambiguous') {
    const candidates = repositories.filter(({ id }) => recognition.ids.includes(id));
    throw ambiguous(newcomer.path, candidates);
  }
  return repositories.find(({ id }) => recognition.verdict === 'known' && id === recognition.id);
}

/** No other can be the newcomer, and reading every one's traits would make adding many quadratic. */
async function sharingATrait(
  store: RepositoryStore,
  repositories: readonly Repository[],
  { place, remote, root }: Traits,
): Promise<Repository[]> {
  const ids = await store.idsWithAlias([place, remote, root].filter((each) => each !== undefined));
  return repositories.filter(
    ({ id, locations }) => ids.has(id) || locations.some(({ path }) => path === remote),
  );
}

async function withTraits(
  store: RepositoryStore,
  { id, locations }: Repository,
): Promise<KnownRepository> {
  return {
    id,
    remotes: await store.aliasValues(id, 'remote'),
    roots: await store.aliasValues(id, 'root'),
    places: locations.filter((each) => existsSync(each.gitDirectory)).map((each) => each.path),
  };
}

function findNamed(repositories: readonly Repository[], wanted: string): Repository {
  const [only, ...others] = repositories.filter(
    ({ id, name }) => name === wanted || (wanted.length >= 8 && id.startsWith(wanted)),
  );
  if (only === undefined || others.length > 0) {
    const message = `"${wanted}" does not name exactly one known repository.`;
    throw new DevLogError('INVALID_INPUT', message, 'Use an id from `devlog setup list --json`.');
  }
  return only;
}

async function createRepository(
  store: RepositoryStore,
  repositories: readonly Repository[],
  { root, remote, path, url }: Newcomer,
): Promise<string> {
  // Derived where it can be, so that another machine or a new database arrives at the same ids.
  const derived = hashOf(['repository', remote ?? root]);
  const usable = (remote ?? root) !== undefined && !repositories.some(({ id }) => id === derived);
  const id = usable ? derived : hashOf(crypto.randomUUID());

  const folder = basename(path).replace(/(?<=.)\.git$/, '');
  const taken = repositories.some(({ name }) => name === folder);
  const name = singleLine(taken ? `${basename(dirname(path))}/${folder}` : folder);
  await store.saveRepository({ id, name, url });
  return id;
}

function ambiguous(path: string, candidates: readonly Repository[]): DevLogError {
  const names = listed(
    candidates.map(({ id, name }) => `${name} (${id.slice(0, 8)})`),
    'disjunction',
  );
  const command = `devlog setup add ${shellQuote(path)}`;
  return new DevLogError(
    'REPOSITORY_AMBIGUOUS',
    `${path} may be another copy of ${names}, or a separate project with the same beginning.`,
    `Say which: \`${command} --same-as ${candidates[0]?.id.slice(0, 8) ?? 'ID'}\` or \`${command} --separate\`.`,
  );
}
