import { type Checks, missingFrom, repeatedIn, unless } from '../checks.js';
import type { Home } from '../home.js';
import type { Server } from '../server.js';
import type { Scene } from './worker.js';

export function checkStore({ acknowledged }: Scene, home: Home, checks: Checks) {
  const { versions, approvals, workItems, claims } = acknowledged;
  const approved = home.versions.filter(({ status }) => status === 'APPROVED');
  const claimed = home.workItems.filter(({ status }) => status === 'in_progress');
  const nameOf = ({ id, title }) => `${id} ${title}`;
  const lost = {
    note: missingFrom(home.notes, acknowledged.notes),
    commit: missingFrom(home.commits, acknowledged.commits),
    push: missingFrom(home.pushes, acknowledged.pushes),
    version: missingFrom(
      home.versions.map((each) => `${each.draft_id} v${each.version} ${each.content.summary}`),
      versions.map((each) => `${each.draftId} v${each.version} ${each.summary}`),
    ),
    approval: missingFrom(
      approved.map((each) => `${each.draft_id} v${each.version}`),
      approvals.map((each) => `${each.draftId} v${each.version}`),
    ),
    'work item': missingFrom(home.workItems.map(nameOf), workItems.map(nameOf)),
    claim: missingFrom(
      claimed.map(({ id }) => id),
      claims,
    ),
  };
  checks.report('No acknowledged write is lost', listByKind(lost));

  const doubled = {
    note: repeatedIn(home.notes),
    commit: repeatedIn(home.commits),
    push: repeatedIn(home.pushes),
    'draft of a day': repeatedIn(home.drafts.map((each) => each.work_date)),
    version: repeatedIn(home.versions.map(({ content }) => content.summary)),
    'work item': repeatedIn(home.workItems.map(({ title }) => title)),
    'winner of a claim': repeatedIn(claims),
  };
  checks.report('Nothing is stored twice, and no claim has two winners', listByKind(doubled));
}

/** A write that was cut short is all there, in the counts and the search index too, or not at all. */
export async function checkDerivedTables(scene: Scene, home: Home, server: Server, checks: Checks) {
  const repo = scene.developer.repository.path;
  const items = home.workItems.length;
  const tasks = home.workItems.filter(({ kind }) => kind === 'task').length;
  const { total: found } = await server.must('find_work', { repo, query: 'soaked' });
  const { summary } = await server.must('get_work_item', { id: home.workItems[0].workflowId });
  const counted = summary.taskCounts.total;
  checks.report('The search index and the counts agree with the work items', [
    ...unless(found === items, `A search finds ${found} of ${items} items`),
    ...unless(counted === tasks, `${counted} tasks are counted, and ${tasks} stored`),
  ]);
}

function listByKind(faults: Record<string, string[]>): string[] {
  return Object.entries(faults)
    .filter(([, values]) => values.length > 0)
    .map(([kind, values]) => `${kind}: ${values.length}, such as ${values[0]}`);
}
