import { dirname, join } from 'node:path';
import * as z from 'zod';
import { unique } from '../../../platform/collections.js';
import type { Location } from '../repositories/repository.js';
import { CHAINED_SUFFIX } from './hook-scripts.js';
import { type HookFile, type HookSite, readHookFile } from './hook-site.js';
import { lefthookScript } from './manual-steps.js';

export const hookStatusSchema = z.object({
  state: z.enum(['active', 'missing', 'bypassed', 'modified', 'unavailable']),
  detail: z.string(),
  fix: z.string().optional(),
  /** Another hook is in the way, and `--chain` would run both. */
  canChain: z.boolean().optional(),
});

export type HookStatus = z.infer<typeof hookStatusSchema>;

/** pre-commit runs a file of this name with git's own input, and moves an earlier hook there. */
export function slotOf(site: HookSite): string {
  return site.manager === 'pre-commit' ? `${site.path}.legacy` : site.path;
}

/** Every file of ours, changed or not, including those that git no longer looks at. */
export async function findOwnFiles(site: HookSite, location: Location): Promise<HookFile[]> {
  const usual = join(location.gitDirectory, 'hooks', site.kind.event);
  const written = join(dirname(location.hookPath ?? usual), site.kind.event);
  const places = unique([site.path, usual, written]);
  // Where pre-commit and lefthook put a hook that they displace.
  const paths = unique(places.flatMap((path) => [path, `${path}.legacy`, `${path}.old`]));
  const files = await Promise.all(paths.map(readHookFile));
  return files.filter((file) => file !== undefined).filter((file) => file.authorship !== 'foreign');
}

/** How its events reach DevLog now, if they do. */
export async function describeActive(
  site: HookSite,
  location: Location,
): Promise<string | undefined> {
  if (site.supportsConfigHooks && site.configHook?.enabled) {
    return 'a config hook';
  }
  const slot = await readHookFile(slotOf(site));
  if (slot?.authorship === 'ours' && slot.executable) {
    const chained = await readHookFile(slot.path + CHAINED_SUFFIX);
    return chained ? `${slot.path}, which then runs ${chained.path}` : slot.path;
  }
  const files = await Promise.all(handEditedFiles(site, location).map(readHookFile));
  const calling = files.find((file) => file?.script.includes(site.kind.scriptName));
  return calling && `the line in ${calling.path}`;
}

function handEditedFiles(site: HookSite, { path }: Location): string[] {
  switch (site.manager) {
    case 'husky':
      return [site.path, join(dirname(dirname(site.path)), site.kind.event)];
    case 'lefthook':
      return [join(path, lefthookScript(site.kind))];
    default:
      return [slotOf(site)];
  }
}

/** Why they do not. */
export async function describeInactive(site: HookSite, location: Location): Promise<HookStatus> {
  if (site.configHook) {
    const detail = site.configHook.enabled
      ? 'This git is older than 2.54, and ignores the config hook.'
      : `${site.kind.configSection}.enabled is false.`;
    return { state: 'bypassed', detail };
  }
  const [own] = await findOwnFiles(site, location);
  if (own === undefined) {
    return { state: 'missing', detail: "DevLog's hook is not installed." };
  }
  if (own.path !== slotOf(site)) {
    return {
      state: 'bypassed',
      detail: `Git runs ${site.path}, and DevLog's hook is ${own.path}.`,
    };
  }
  return own.authorship === 'modified'
    ? { state: 'modified', detail: `${own.path} has been edited, so DevLog leaves it alone.` }
    : { state: 'bypassed', detail: `${own.path} is not executable.` };
}
