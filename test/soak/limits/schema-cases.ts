import { type Attempt, type Bench, type Case, listCase, listOf, textCase } from './case.js';
import { proposalIn } from './log-cases.js';

const DRAFT = { draftId: '00000000-0000-4000-8000-000000000000' };
const VERSION = { ...DRAFT, version: 1 };
const TARGET = { ...DRAFT, target: 'journal' };
/** The bench's repository, as seen from where its server runs. */
const REPO = { repo: 'api' };

const VALUES = {
  characters: (size: number) => 'a'.repeat(size),
  entries: (size: number) => listOf(size, (place) => place),
  '': (size: number) => size,
};

/**
 * A limit that only a tool's schema states. Hardly any real value is so large, so at the limit it is
 * enough that the call ends as it does with any other value that names nothing: with `code`.
 */
function argumentCase(
  [tool, name]: [string, string],
  [limit, unit]: [number, keyof typeof VALUES],
  code: string | undefined,
  others = {},
): Case {
  const prepare = ({ server }: Bench, size: number) => ({
    async send() {
      const answer = await server.call(tool, { ...others, [name]: VALUES[unit](size) });
      const isTooLarge = /over the limit|too big/i.test(answer.message ?? '');
      return { ...answer, ok: !isTooLarge };
    },
    isWhole: (answer) => answer.code === code,
  });
  return {
    what: `${name} of ${tool}`,
    limit,
    unit,
    far: limit < 1000 ? 100_000 : 5_000_000,
    prepare,
  };
}

function text(place: string, limit: number, code?: string, others = {}): Case {
  return argumentCase(place.split(' '), [limit, 'characters'], code, others);
}

function number(place: string, limit: number, code?: string, others = {}): Case {
  return argumentCase(place.split(' '), [limit, ''], code, others);
}

/** It names one repository many times. The capture cases have a draft over a thousand real ones. */
async function scopeOf(bench: Bench, size: number): Promise<Attempt> {
  const [id] = (await bench.server.must('get_daily_activity', REPO)).scope.repositoryIds;
  const proposal = await proposalIn(bench);
  const scope = { ...proposal.scope, repositoryIds: Array(size).fill(id) };
  return {
    send: () => bench.server.call('save_daily_draft', { ...proposal, scope }),
    isWhole: ({ draft }) => draft.scope.repositoryIds.includes(id),
  };
}

/** One tool stands for all that share an argument. */
export const SCHEMA_CASES: Case[] = [
  text('get_daily_activity date', 40, 'INVALID_INPUT'),
  textCase('repo of get_daily_activity', 4096, ({ server }: Bench, { length }) => ({
    send: () => server.call('get_daily_activity', { repo: REPO.repo.padEnd(length, '/') }),
    isWhole: ({ repositories }) => repositories[0].name === REPO.repo,
  })),
  text('list_daily_drafts timezone', 320, 'INVALID_INPUT'),
  listCase('Repositories in the scope of save_daily_draft', 1000, scopeOf),
  number('list_daily_drafts limit', 500),
  number('list_daily_drafts offset', 1_000_000),
  number('approve_daily_draft version', 1_000_000, 'DRAFT_NOT_FOUND', DRAFT),
  text('approve_daily_draft confirmation', 300, 'DRAFT_NOT_FOUND', VERSION),
  argumentCase(
    ['adopt_next_actions', 'selectedNextActionIndexes'],
    [100, 'entries'],
    'DRAFT_NOT_FOUND',
    DRAFT,
  ),
  text('get_publication_status target', 40, 'DRAFT_NOT_FOUND', DRAFT),
  text('reconcile_publication key', 300, 'DRAFT_NOT_FOUND', TARGET),
  text('audit_suppressions cursor', 64, 'STALE_CURSOR', REPO),
  text('check_changes base', 200, 'COMMIT_NOT_FOUND', REPO),
  text('annotate_commit sha', 200, 'COMMIT_NOT_FOUND', { ...REPO, why: 'Speed' }),
  text('annotate_commit by', 60, undefined, { ...REPO, sha: 'HEAD', why: 'Speed' }),
  text('get_work_item id', 64, 'WORK_ITEM_NOT_FOUND'),
  number('set_task_status actualMinutes', 1_000_000, 'WORK_ITEM_NOT_FOUND', {
    id: 'a',
    status: 'completed',
  }),
  text('save_decision commitHash', 200, 'COMMIT_NOT_FOUND', { ...REPO, title: 'A', decision: 'B' }),
  text('find_work status', 20, 'INVALID_INPUT', REPO),
  text('find_work tag', 100, undefined, REPO),
];
