import type { RepositoryReference } from '../activity.js';

export interface RepositoryRecord {
  readonly id: string;
  readonly name: string;
  /** Its web address, where its remote suggests one. */
  readonly url: string | null;
}

/** One clone on this machine. Its worktrees share it. */
export interface Location {
  readonly repositoryId: string;
  readonly gitDirectory: string;
  /** The main work tree, or the folder of a bare repository. */
  readonly path: string;
  readonly registered: boolean;
  readonly hookPath: string | null;
}

export interface Repository extends RepositoryRecord {
  readonly locations: readonly Location[];
}

/** Something by which a repository is found again. */
export interface Alias {
  readonly kind: 'remote' | 'root';
  readonly value: string;
}

export function referenceTo({ id, name }: RepositoryRecord): RepositoryReference {
  return { id, name };
}
