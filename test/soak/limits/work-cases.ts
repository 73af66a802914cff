import { isDeepStrictEqual } from 'node:util';
import { type Attempt, type Bench, type Case, listCase, listOf, textCase, textOf } from './case.js';

const REQUIRED = {
  workflow: { name: 'Name' },
  task: { title: 'Title' },
  blocker: { title: 'Title' },
  decision: { title: 'Title', decision: 'Decision' },
};

const DECISION_TEXTS = {
  ...{ title: 300, decision: 5000, context: 5000, rationale: 5000, tradeOffs: 3000 },
  ...{ forcingConstraint: 2000, unlocks: 2000, constrains: 2000, revisitIf: 2000 },
};

async function save({ server, repository }: Bench, kind: string, fields = {}) {
  return server.call(`save_${kind}`, { repo: repository.path, ...REQUIRED[kind], ...fields });
}

async function holds({ server }: Bench, id: string, fields: object) {
  const { item } = await server.must('get_work_item', { id });
  return Object.entries(fields).every(([name, value]) => isDeepStrictEqual(item[name], value));
}

function saving(bench: Bench, kind: string, fields: object): Attempt {
  return {
    send: () => save(bench, kind, fields),
    isWhole: ({ item }) => holds(bench, item.id, fields),
  };
}

function fieldCases(kind: string, limits: Record<string, number>): Case[] {
  return Object.entries(limits).map(([field, limit]) =>
    textCase(`A ${kind}'s ${field}`, limit, (bench, text) =>
      saving(bench, kind, { [field]: text }),
    ),
  );
}

/** A text that is given to an item that exists. */
function changeCase(kind: string, field: string, limit: number, tool: string, inputOf): Case {
  return textCase(`A ${kind}'s ${field}`, limit, async (bench: Bench, text: string) => {
    const { id } = (await save(bench, kind)).item;
    return {
      send: () => bench.server.call(tool, { id, ...inputOf(text) }),
      isWhole: () => holds(bench, id, { [field]: text }),
    };
  });
}

function decisionList(field: string, limit: number, make): Case {
  return listCase(
    `A decision's ${field}`,
    limit,
    (bench, size) => saving(bench, 'decision', { [field]: listOf(size, make) }),
    50_000,
  );
}

async function dependencies(bench: Bench, size: number) {
  const ids = [];
  while (ids.length < Math.min(size, 100)) {
    ids.push((await save(bench, 'task')).item.id);
  }
  return saving(bench, 'task', { dependsOn: listOf(size, (place) => ids[place % ids.length]) });
}

async function linkedCommits(bench: Bench, size: number): Promise<Attempt> {
  const { server, world } = bench;
  const repository = world.repository(`linked-${size}`);
  const at = '2019-01-01T09:00:00Z';
  repository.importCommits(
    listOf(size, (place) => ({ subject: `Commit ${place} of ${size}`, at })),
  );
  const repo = repository.path;
  const { id } = (await save(bench, 'decision', { repo })).item;
  for (let back = 1; back < size; back += 1) {
    await server.must('save_decision', { id, repo, commitHash: `HEAD~${back}` });
  }
  return {
    send: () => server.call('save_decision', { id, repo, commitHash: 'HEAD' }),
    isWhole: async () => (await server.must('get_work_item', { id })).item.commits.length === size,
  };
}

function largestDecision(bench: Bench, files: number): Attempt {
  const texts = Object.entries(DECISION_TEXTS).map(([name, size], place) => [
    name,
    textOf(size, place + 2),
  ]);
  return saving(bench, 'decision', {
    ...Object.fromEntries(texts),
    alternativesConsidered: listOf(20, (place) => ({
      option: textOf(500, 100 + place),
      rejectedBecause: textOf(2000, 200 + place),
    })),
    tags: listOf(50, (place) => textOf(100, 300 + place)),
    filesAffected: listOf(files, (place) => textOf(1024, 400 + place)),
  });
}

async function pageOfWork(bench: Bench, limit: number): Promise<Attempt> {
  const repo = bench.world.repository(`paged-${limit}`).path;
  for (let made = 0; made <= 100; made += 1) {
    await save(bench, 'task', { repo, title: `Task ${made}` });
  }
  return {
    send: () => bench.server.call('find_work', { repo, kind: 'task', limit }),
    isWhole: ({ items, nextCursor }) => items.length === limit && nextCursor !== undefined,
  };
}

export const WORK_CASES: Case[] = [
  ...fieldCases('workflow', { name: 200, description: 2000, gitBranchPattern: 200 }),
  ...fieldCases('task', { title: 500, description: 5000 }),
  changeCase('task', 'completionNotes', 2000, 'set_task_status', (completionNotes) => ({
    status: 'cancelled',
    completionNotes,
  })),
  listCase("A task's dependsOn", 100, dependencies),
  {
    what: "A task's estimate",
    limit: 14_400,
    unit: 'minutes',
    far: 1_000_000_000,
    prepare: (bench, estimatedMinutes) => saving(bench, 'task', { estimatedMinutes }),
  },
  ...fieldCases('blocker', { title: 500, description: 3000 }),
  changeCase('blocker', 'escalationReason', 1000, 'save_blocker', (reason) => ({ reason })),
  changeCase('blocker', 'resolution', 2000, 'save_blocker', (resolution) => ({ resolution })),
  ...fieldCases('decision', DECISION_TEXTS),
  decisionList('alternativesConsidered', 20, (place) => ({
    option: `Option ${place}`,
    rejectedBecause: 'Cost',
  })),
  textCase("An alternative's option", 500, (bench, option) =>
    saving(bench, 'decision', { alternativesConsidered: [{ option, rejectedBecause: 'Cost' }] }),
  ),
  textCase("An alternative's rejectedBecause", 2000, (bench, rejectedBecause) =>
    saving(bench, 'decision', { alternativesConsidered: [{ option: 'Other', rejectedBecause }] }),
  ),
  decisionList('tags', 50, (place) => `tag-${place}`),
  textCase('A tag', 100, (bench, tag) => saving(bench, 'decision', { tags: [tag] })),
  decisionList('filesAffected', 200, (place) => `src/${place}.ts`),
  textCase('A path in filesAffected', 1024, (bench, path) =>
    saving(bench, 'decision', { filesAffected: [path] }),
  ),
  listCase("A decision's commits", 100, linkedCommits, 101),
  listCase('Files of a decision whose every text is full', 200, largestDecision, 2000),
  listCase('A page of a search', 100, pageOfWork),
  textCase('A search', 500, async (bench: Bench, query: string) => {
    const { item } = await save(bench, 'task', { title: query.slice(0, 500) });
    return {
      send: () => bench.server.call('find_work', { repo: bench.repository.path, query }),
      isWhole: ({ items }) => items.some(({ id }) => id === item.id),
    };
  }),
];
