import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { datedAt, type Repository, type World } from '../../support/world.js';

/** Commits and pushes in one clone, through its hooks, without holding up the timers of the kills. */
export class Developer {
  private readonly inTurn = pLimit(1);
  private commits = 0;

  constructor(
    private readonly world: World,
    readonly repository: Repository,
  ) {}

  commit(date: string) {
    return this.inTurn(() => this.commitNow(date));
  }

  /**
   * Answers with "REF HASH". Only the spool knows of a tag, so it can be lost. A branch is in the
   * reflog too, so it can be counted twice.
   */
  push(date: string, what: 'tag' | 'branch') {
    return this.inTurn(async () => {
      await this.commitNow(date);
      const ref = what === 'tag' ? `refs/tags/v${this.commits}` : 'refs/heads/main';
      await this.git(date, 'push', '--quiet', 'origin', `HEAD:${ref}`);
      return `${ref} ${await this.git(date, 'rev-parse', 'HEAD')}`;
    });
  }

  private async commitNow(date: string) {
    this.commits += 1;
    await this.git(date, 'commit', '--quiet', '--allow-empty', `--message=Change ${this.commits}`);
  }

  private async git(date: string, ...words: string[]) {
    const at = new Date(Date.parse(date) + (this.commits % 86_400) * 1000).toISOString();
    const options = { cwd: this.repository.path, env: { ...this.world.env, ...datedAt(at) } };
    const { stdout, stderr } = await promisify(execFile)('git', words, options);
    if (stderr !== '') {
      throw new Error(`git ${words[0]} complained: ${stderr}`);
    }
    return stdout.trim();
  }
}
