import { Minimatch } from 'minimatch';
import type { TargetConfig } from '../../platform/config/config-schema.js';
import { isLocalUrl, normaliseRemote } from '../capture/repositories/remote-url.js';
import type { RepositoryRecord } from '../capture/repositories/repository.js';

export type AudienceRules = Pick<TargetConfig, 'includeRepositories' | 'excludeRepositories'>;

/** Null stands for work that belongs to no repository. */
export type Permits = (repository: RepositoryRecord | null) => boolean;

const MATCHING = { nocase: true, dot: true, nocomment: true, nonegate: true };

/**
 * Where a pattern could be read two ways, the work is withheld. So an exclusion matches any part of
 * a name or address, and an inclusion only the whole: "api" does not let "client/api" through.
 */
export function compileRules({ includeRepositories, excludeRepositories }: AudienceRules): Permits {
  const included = includeRepositories?.map(plain).map(matcher);
  const excluded = (excludeRepositories ?? [])
    .map(plain)
    .flatMap((pattern) => [`**/${pattern}`, `**/${pattern}/**`])
    .map(matcher);
  return (repository) => {
    const spellings = repository === null ? [] : spellingsOf(repository);
    const matches = (pattern: Minimatch): boolean => spellings.some((each) => pattern.match(each));
    return (included?.some(matches) ?? true) && !excluded.some(matches);
  };
}

function spellingsOf({ name, url }: RepositoryRecord): string[] {
  return [name.normalize(), ...(url === null ? [] : [plain(url)])];
}

/** A remote, however it was pasted, becomes `host/owner/name`. macOS decomposes a folder's name. */
function plain(text: string): string {
  return (
    isLocalUrl(text) ? text.replace(/(?:\.git)?\/*$/, '') : normaliseRemote(text, '')
  ).normalize();
}

function matcher(pattern: string): Minimatch {
  return new Minimatch(pattern, MATCHING);
}
