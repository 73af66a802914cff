import type { Commit } from '../../capture/activity.js';

const AUTOSQUASH_PREFIX = /^(?:(?:fixup|squash|amend)! +)+/;

/** Subjects that say nothing of the work to someone reading the log. */
const FILLER = new RegExp(
  `^(?:${[
    'wip|tmp|temp|oops|nits?|more|save|checkpoint|fix(?:es|up)?|updates?|changes|tweaks?',
    '(?:fix )?(?:a )?(?:typos?|lint(?:ing)?|whitespace|formatting)|format|fmt|clean ?up',
    '(?:address|apply|fix) (?:code |pr )?(?:review(?: comments| feedback)?|comments|feedback)',
    'apply suggestions? from code review',
  ].join('|')})?[.!\\s]*$`,
  'i',
);

/** `feat(auth)!: text`, and the `area: text` of projects that have no such convention. */
const PREFIX = /^([\w./-]{1,40})(?:\(([^)]{1,40})\))?!?: /;

const TICKET = /\b(?!(?:UTF|SHA|ISO|CVE|RFC|AES|HTTP|TLS|GPT|PEP|ES)-)[A-Z][A-Z\d]{1,9}-\d+\b/;

const KINDS_OF_CHANGE = /^(?:feat|feature|fix|bug|chore|refactor|perf|style|revert|wip)$/i;

/** Upkeep reads better as one entry than as many. */
const UPKEEP: readonly [label: string, prefix: RegExp, subject?: RegExp][] = [
  ['Dependencies', /^deps(?:-dev)?$/i, /^(?:\S+: )?(?:bump \S+ from|update dependenc)/i],
  ['Documentation', /^docs?$/i, /^update (?:the )?(?:readme|docs|changelog)/i],
  ['Tests', /^tests?$/i],
  ['Build and CI', /^(?:ci|build)$/i],
];

/** The subject of the commit that a `fixup!` is meant for. */
export function fixupTarget(subject: string): string | undefined {
  return AUTOSQUASH_PREFIX.test(subject) ? subject.replace(AUTOSQUASH_PREFIX, '') : undefined;
}

export function isFiller(subject: string): boolean {
  return FILLER.test(subject);
}

/** GitHub's own wording when its merge button makes a merge commit. */
export function pullRequestOf(subject: string): { number: string; branch: string } | undefined {
  const [, number, branch] = /^Merge pull request (#\d+) from [^/\s]+\/(\S+)/.exec(subject) ?? [];
  return number && branch ? { number, branch } : undefined;
}

/** What a commit is about, if anything says so. Commits with one label make one work item. */
export function labelOf({
  subject,
  branch,
}: Pick<Commit, 'subject' | 'branch'>): string | undefined {
  if (branch !== null) {
    return labelOfBranch(branch);
  }
  const [, kind = '', scope] = PREFIX.exec(subject) ?? [];
  const upkeep = UPKEEP.find(
    ([, prefix, wording]) => prefix.test(scope ?? kind) || wording?.test(subject),
  );
  const area = scope ?? (kind === '' || KINDS_OF_CHANGE.test(kind) ? undefined : kind);
  return TICKET.exec(subject)?.[0] ?? upkeep?.[0] ?? (area && capitalised(area));
}

/** `feature/PAY-12-retry-webhooks` reads as "PAY-12 retry webhooks". */
export function labelOfBranch(branch: string): string {
  const name = branch.slice(branch.lastIndexOf('/') + 1);
  const words = name.replace(/(?<=[A-Z]{2}-\d+)[-_]|(?<![A-Z]{2})-|-(?!\d)|_/g, ' ').trim();
  // "release/2.1" and "3.x" mean little without the rest.
  return /\p{L}{2}/u.test(words) ? capitalised(words) : `Branch ${branch}`;
}

function capitalised(text: string): string {
  return /^[a-z]+(?: |$)/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
