import { join } from 'node:path';
import { Environment } from '../../../platform/environment.js';
import { exists, makePrivateDirectory, replaceFile } from '../../../platform/files.js';
import { Git } from '../../../platform/git/git.js';
import { inject, injectable } from '../../../platform/injection.js';
import { shellQuote } from '../../../platform/text.js';
import type { Location } from '../repositories/repository.js';
import { removeHookFile, writeHookFile } from './hook-files.js';
import type { HookKind } from './hook-kinds.js';
import { CHAINED_SUFFIX, configHookCommand, hookScript, sharedScript } from './hook-scripts.js';
import { type HookFile, type HookSite, inspectHookSite, readHookFile } from './hook-site.js';
import {
  describeActive,
  describeInactive,
  findOwnFiles,
  type HookStatus,
  slotOf,
} from './hook-status.js';
import { manualSteps, portablePath } from './manual-steps.js';

const OWN_NAME = /\$\{?0|BASH_SOURCE|__file|argv\[[01]\]|PROGRAM_NAME|import\.meta/i;
/** The one use of `$0` that gives the same answer under another name. */
const OWN_FOLDER = /dirname (?:-- )?"?\$(?:0|\{0\})|\$\{0%\/\*\}/g;

/** What stands in the way of a hook file of ours. */
interface Obstacle {
  readonly reason: string;
  readonly yieldsToChain: boolean;
}

/** Installs, inspects and removes DevLog's git hooks, and never changes what is another tool's. */
@injectable()
export class GitHooks {
  constructor(
    @inject(Environment) private readonly environment: Environment,
    @inject(Git) private readonly git: Git,
  ) {}

  private scriptPathOf({ scriptName }: HookKind): string {
    return join(this.environment.dataDirectory, scriptName);
  }

  /** Answers with the file that it wrote, if it wrote one. `status` tells how things then stand. */
  async install(kind: HookKind, location: Location, chain: boolean): Promise<string | undefined> {
    const { spoolDirectory } = this.environment;
    await makePrivateDirectory(spoolDirectory);
    await replaceFile(this.scriptPathOf(kind), sharedScript(kind, spoolDirectory));

    const site = await inspectHookSite(this.git, location, kind);
    const slot = slotOf(site);
    const isOurs = (await readHookFile(slot))?.authorship === 'ours';
    if (site.supportsConfigHooks && !isOurs) {
      await this.configure(
        kind,
        location,
        'command',
        configHookCommand(kind, this.scriptPathOf(kind)),
      );
      await this.configure(kind, location, 'event', kind.event);
      return undefined;
    }
    if (!isOurs && (await describeActive(site, location)) !== undefined) {
      return undefined;
    }
    const obstacle = await this.findObstacle(site, location);
    if (obstacle && !(chain && obstacle.yieldsToChain)) {
      return undefined;
    }
    await writeHookFile(
      location,
      slot,
      hookScript(kind, spoolDirectory),
      !isOurs && (await exists(slot)),
    );
    return slot;
  }

  async status(kind: HookKind, location: Location): Promise<HookStatus> {
    const path = shellQuote(location.path);
    if (!(await exists(location.gitDirectory))) {
      const fix = `Add its new place, or run: devlog setup remove ${path}`;
      return { state: 'unavailable', detail: 'The folder is gone.', fix };
    }
    const site = await inspectHookSite(this.git, location, kind);
    const active = await describeActive(site, location);
    if (active !== undefined) {
      return { state: 'active', detail: `${kind.plural} are recorded by ${active}.` };
    }
    const status = await describeInactive(site, location);
    if (status.state === 'modified') {
      return status;
    }
    if (site.configHook?.enabled === false) {
      return { ...status, fix: `Run: git -C ${path} config ${kind.configSection}.enabled true` };
    }
    const obstacle = site.supportsConfigHooks ? undefined : await this.findObstacle(site, location);
    if (obstacle === undefined) {
      return { ...status, fix: `Run: devlog setup add ${path}` };
    }
    const steps = manualSteps(
      site,
      portablePath(this.scriptPathOf(kind), this.environment.homeDirectory),
    );
    const start = obstacle.yieldsToChain
      ? `Run both with \`devlog setup add --chain ${path}\`, or`
      : `To record ${kind.plural.toLowerCase()},`;
    const detail = `${status.detail} ${obstacle.reason}`;
    return { ...status, detail, fix: `${start} ${steps}`, canChain: obstacle.yieldsToChain };
  }

  /** Answers with a sentence for each thing that it did, or left. */
  async remove(kind: HookKind, location: Location): Promise<string[]> {
    const site = await inspectHookSite(this.git, location, kind);
    const report: string[] = [];
    if (site.configHook) {
      report.push(await this.removeConfigHook(kind, location, site.configHook.command));
    }
    for (const file of await findOwnFiles(site, location)) {
      report.push(await removeIfUnchanged(location, file));
    }
    const remaining = await describeActive(
      await inspectHookSite(this.git, location, kind),
      location,
    );
    return remaining ? [...report, `${kind.plural} are still recorded by ${remaining}.`] : report;
  }

  private async removeConfigHook(
    kind: HookKind,
    { path }: Location,
    command: string,
  ): Promise<string> {
    if (command !== configHookCommand(kind, this.scriptPathOf(kind))) {
      return `Left ${kind.configSection} in the git config, because its command was changed.`;
    }
    await this.git.lines(path, ['config', '--local', '--remove-section', kind.configSection]);
    return `Removed the ${kind.event} config hook.`;
  }

  private async configure(
    kind: HookKind,
    { path }: Location,
    key: string,
    value: string,
  ): Promise<void> {
    const name = `${kind.configSection}.${key}`;
    await this.git.lines(path, ['config', '--local', '--replace-all', name, value]);
  }

  private async findObstacle(site: HookSite, location: Location): Promise<Obstacle | undefined> {
    if (site.shared) {
      const reason = `${site.path} is outside the repository, and may be shared with others.`;
      return { reason, yieldsToChain: false };
    }
    const occupant = await readHookFile(slotOf(site));
    if (occupant?.authorship === 'ours' || (!occupant && !site.manager)) {
      return undefined;
    }
    const reason = `${site.path} belongs to ${site.manager ?? 'another tool'}.`;
    // husky and lefthook write their file again on every install, and would drop ours.
    const stays = site.manager !== 'husky' && site.manager !== 'lefthook';
    return {
      reason,
      yieldsToChain: stays && (!occupant || (await this.canMove(occupant, location))),
    };
  }

  private async canMove(hook: HookFile, { path }: Location): Promise<boolean> {
    // A link, or a script that reads its own name, would act differently under another one.
    const usesItsName = hook.linked || OWN_NAME.test(hook.script.replace(OWN_FOLDER, ''));
    const tracked = await this.git.line(path, ['ls-files', '--', `:(literal)${hook.path}`]);
    const taken = await exists(hook.path + CHAINED_SUFFIX);
    return hook.authorship === 'foreign' && !usesItsName && tracked === undefined && !taken;
  }
}

async function removeIfUnchanged(location: Location, file: HookFile): Promise<string> {
  if (file.authorship === 'modified') {
    return `Left ${file.path}, because it has been edited.`;
  }
  const restored = await removeHookFile(location, file.path);
  return restored ? `Put the original ${file.path} back.` : `Removed ${file.path}.`;
}
