import { join } from 'node:path';
import { Settings } from '../../platform/config/settings.js';
import { Environment } from '../../platform/environment.js';
import { exists } from '../../platform/files.js';
import { Git } from '../../platform/git/git.js';
import { inject, injectable } from '../../platform/injection.js';
import { shellQuote } from '../../platform/text.js';
import { GitHooks } from '../capture/hooks/git-hooks.js';
import { COMMIT_HOOK, type HookKind, PUSH_HOOK } from '../capture/hooks/hook-kinds.js';
import { configHookCommand } from '../capture/hooks/hook-scripts.js';
import { inspectHookSite, readHookFile } from '../capture/hooks/hook-site.js';
import { slotOf } from '../capture/hooks/hook-status.js';
import { RepositoryStore } from '../capture/repositories/repository-store.js';
import type { Location } from '../capture/repositories/repository.js';
import { failed, ok, orFailure, type Verdict, warning } from './finding.js';

export const NO_REPOSITORY = ok('No repository is registered. To add one: devlog setup add PATH');

interface Fault {
  readonly message: string;
  readonly fix: string;
}

@injectable()
export class HookCheck {
  constructor(
    @inject(RepositoryStore) private readonly store: RepositoryStore,
    @inject(GitHooks) private readonly hooks: GitHooks,
    @inject(Settings) private readonly settings: Settings,
    @inject(Environment) private readonly environment: Environment,
    @inject(Git) private readonly git: Git,
  ) {}

  async run(): Promise<Verdict[]> {
    const repositories = await this.store.all((await this.settings.current()).machineId);
    const locations = repositories.flatMap((repository) => repository.locations);
    const verdicts: Verdict[] = [];
    for (const location of locations.filter(({ registered }) => registered)) {
      verdicts.push(...(await orFailure(() => this.clone(location))));
    }
    return verdicts.length > 0 ? verdicts : [NO_REPOSITORY];
  }

  private async clone(location: Location): Promise<Verdict[]> {
    const push = await this.faultOf(PUSH_HOOK, location);
    const commit = await this.faultOf(COMMIT_HOOK, location);
    const verdicts = [push ? failed(push.message, push.fix) : ok(`${location.path}: recording`)];
    // The daily log does not need this hook, and one fix is worth reading only once.
    if (commit && commit.fix !== push?.fix) {
      verdicts.push(warning(commit.message, commit.fix));
    }
    return verdicts;
  }

  private async faultOf(kind: HookKind, location: Location): Promise<Fault | undefined> {
    const { state, detail, fix } = await this.hooks.status(kind, location);
    const install = `devlog setup add ${shellQuote(location.path)}`;
    const start = `${location.path}: the ${kind.event} hook is`;
    if (state !== 'active') {
      const otherwise = `Undo the edit, or delete that file and run: ${install}`;
      return { message: `${start} ${state}. ${detail}`, fix: fix ?? otherwise };
    }
    const reason = await this.displacementOf(kind, location);
    if (reason === undefined) {
      return undefined;
    }
    return { message: `${start} displaced. ${reason}`, fix: `Run: ${install}` };
  }

  /** Git runs such a hook, and yet nothing arrives, as after a restore into another folder. */
  private async displacementOf(kind: HookKind, location: Location): Promise<string | undefined> {
    const { dataDirectory, spoolDirectory } = this.environment;
    const elsewhere = `It records into another DevLog home than ${dataDirectory}.`;
    const script = join(dataDirectory, kind.scriptName);
    const site = await inspectHookSite(this.git, location, kind);
    const config =
      site.supportsConfigHooks && site.configHook?.enabled ? site.configHook : undefined;
    if (config && config.command !== configHookCommand(kind, script)) {
      return elsewhere;
    }
    const file = config ? undefined : await readHookFile(slotOf(site));
    if (file?.authorship === 'ours') {
      return file.script.includes(`spool=${shellQuote(spoolDirectory)}\n`) ? undefined : elsewhere;
    }
    return (await exists(script)) ? undefined : `It runs ${script}, which is gone.`;
  }
}
