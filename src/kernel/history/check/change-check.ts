import { byText } from '../../../platform/collections.js';
import { DevLogError } from '../../../platform/errors.js';
import { Git } from '../../../platform/git/git.js';
import { inject, injectable } from '../../../platform/injection.js';
import type { Caller } from '../../caller.js';
import { coverageOf, type Skip } from '../answers/coverage.js';
import { compareVersions, isScanned } from '../detectors/index.js';
import { saysItIsGenerated } from '../generated.js';
import { ObjectReader } from '../git/object-reader.js';
import { type WorkTree, WorkTrees } from '../git/work-trees.js';
import { Indexes } from '../indexing/indexes.js';
import { type FileComparison, netEffectOf } from '../net-effect.js';
import { type Check, type CheckFinding, findingsOf } from './findings.js';
import { retriesIn, type RevertedCode, revertedCode } from './retries.js';
import { workingChanges } from './working-changes.js';

const MAXIMUM_FINDINGS = 100;
const NAMED_SKIPS = 10;

/** Judges work that is not yet part of the base. */
@injectable()
export class ChangeCheck {
  constructor(
    @inject(WorkTrees) private readonly workTrees: WorkTrees,
    @inject(Indexes) private readonly indexes: Indexes,
    @inject(Git) private readonly git: Git,
  ) {}

  async run(input: { repo: string; base?: string }, caller: Caller): Promise<Check> {
    const tree = await this.workTrees.at(input.repo);
    if (tree.isBare) {
      const message = `${tree.root} has no working tree to check.`;
      throw new DevLogError('INVALID_INPUT', message, 'Name a folder in a checkout.');
    }
    const base = input.base === undefined ? tree.head : await this.forkPoint(tree, input.base);
    // At HEAD, a revert whose code the branch brings back would count as landed again.
    const { coverage, reverted } = await this.indexes.read(
      { ...tree, head: base },
      caller,
      (view) => ({
        coverage: coverageOf(view),
        reverted: revertedCode(view.file),
      }),
    );
    const reader = new ObjectReader(this.git, tree, caller.signal);
    const { findings, skipped } = await inspect(reader, base, reverted);
    return {
      ...coverage,
      head: tree.head ?? null,
      base: base ?? null,
      total: findings.length,
      findings: findings.slice(0, MAXIMUM_FINDINGS),
      skippedCount: skipped.length,
      skipped: skipped.slice(0, NAMED_SKIPS),
    };
  }

  /** What the base gained after the branch left it is not the branch's doing. */
  private async forkPoint(tree: WorkTree, name: string): Promise<string> {
    const base = await this.workTrees.commitNamed(tree, name);
    const fork = await this.git.line(tree.root, ['merge-base', base, tree.head ?? base]);
    if (fork === undefined) {
      throw new DevLogError(
        'COMMIT_NOT_FOUND',
        `HEAD and ${base} have no commit in common here.`,
        'In a shallow clone, fetch more first: `git fetch --unshallow`.',
      );
    }
    return fork;
  }
}

async function inspect(
  reader: ObjectReader,
  base: string | undefined,
  reverted: readonly RevertedCode[],
): Promise<{ findings: CheckFinding[]; skipped: Skip[] }> {
  const comparisons: FileComparison[] = [];
  const retries: CheckFinding[] = [];
  const skipped: Skip[] = [];
  const revertedPaths = new Set(reverted.map(({ path }) => path));
  const isWanted = (path: string): boolean => isScanned(path) || revertedPaths.has(path);
  for await (const { change, versions } of workingChanges(reader, base, isWanted)) {
    const { path } = change;
    if (typeof versions === 'string') {
      skipped.push({ path, reason: versions });
    } else if (!(versions.after && saysItIsGenerated(versions.after))) {
      const comparison = compareVersions(path, versions.before, versions.after);
      comparisons.push({ path, isDeleted: versions.after === undefined, comparison });
      retries.push(...retriesIn(reverted, change, versions));
    }
  }
  const byPath = byText<CheckFinding>(({ path }) => path);
  const findings = [...retries, ...findingsOf(netEffectOf(comparisons))];
  return { findings: findings.sort((a, b) => byPath(a, b) || a.line - b.line), skipped };
}
