import { Environment } from '../../platform/environment.js';
import { Git } from '../../platform/git/git.js';
import { inject, injectable } from '../../platform/injection.js';
import { checkClients } from './client-check.js';
import { ConfigCheck } from './config-check.js';
import { DatabaseCheck } from './database-check.js';
import { Examination } from './examination.js';
import type { Finding } from './finding.js';
import { checkGit } from './git-check.js';
import { HookCheck, NO_REPOSITORY } from './hook-check.js';
import { checkIndexes } from './index-check.js';
import { checkSpool } from './spool-check.js';
import { TargetCheck } from './target-check.js';

export interface DoctorOptions {
  /** Leaves out the questions to the targets' services. */
  readonly offline: boolean;
  readonly progress: (message: string) => void;
}

/** Runs every check that can be run. One that needs what has failed is skipped, and says so. */
@injectable()
export class Doctor {
  constructor(
    @inject(ConfigCheck) private readonly config: ConfigCheck,
    @inject(DatabaseCheck) private readonly database: DatabaseCheck,
    @inject(HookCheck) private readonly hooks: HookCheck,
    @inject(TargetCheck) private readonly targets: TargetCheck,
    @inject(Environment) private readonly environment: Environment,
    @inject(Git) private readonly git: Git,
  ) {}

  async examine({ offline, progress }: DoctorOptions): Promise<Finding[]> {
    const { workingDirectory, spoolDirectory, cacheDirectory } = this.environment;
    const examination = new Examination(progress);
    await examination.check('git', () => checkGit(this.git, workingDirectory));
    await examination.check('config', () => this.config.run(), ['git']);
    await examination.check('database', () => this.database.run());
    await this.examineRecords(examination);
    await examination.check('spool', () => checkSpool(spoolDirectory));
    await examination.check('targets', () => this.targets.destinations(offline), ['config']);
    await examination.check('config', () => Promise.resolve(this.config.misspellings()));
    await examination.check('clients', () => checkClients(this.environment), ['git']);
    await examination.check('index', () => checkIndexes(cacheDirectory));
    return examination.inOrder();
  }

  private async examineRecords(examination: Examination): Promise<void> {
    const needs = ['config', 'database'] as const;
    if (examination.hasPassed(needs) && (await this.database.hasTables())) {
      await examination.check('database', () => this.database.ownership());
      await examination.check('hooks', () => this.hooks.run());
      await examination.check('targets', () => this.targets.deliveries());
    } else {
      await examination.check('hooks', () => Promise.resolve([NO_REPOSITORY]), needs);
    }
  }
}
