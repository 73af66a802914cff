import type { Kind } from './record.js';
import type { Worker } from './worker.js';

/** The ids of each day's next actions. Each becomes a page, and so a create that could be doubled. */
export const ACTIONS = ['a', 'b', 'c', 'd', 'e'];

/** One piece of a user's work of each kind. Each records what it was told, and nothing else. */
export const STEPS: Record<Kind, (worker: Worker) => Promise<void>> = {
  notes: addNote,
  commits: commitAndRead,
  pushes: pushAndRead,
  drafts: advanceDraft,
  work: (worker) => (worker.random.chance(0.25) ? claimTask(worker) : saveWorkItem(worker)),
  deliveries: deliver,
};

async function addNote(worker: Worker) {
  const note = (worker.unansweredNote ??= { text: worker.newText('Note'), date: worker.date() });
  if (await worker.write('notes', 'add_note', note)) {
    worker.scene.acknowledged.notes.add(note.text);
  }
  worker.unansweredNote = undefined;
}

async function commitAndRead(worker: Worker) {
  const date = worker.date();
  await worker.scene.developer.commit(date);
  await readDay(worker, 'commits', date);
}

async function pushAndRead(worker: Worker) {
  const { developer, acknowledged } = worker.scene;
  const date = worker.date();
  acknowledged.pushes.add(await developer.push(date, worker.random.pick(['tag', 'branch'])));
  await readDay(worker, 'pushes', date);
}

/** Reading a day imports the spool, and stores the day's commits. */
async function readDay(worker: Worker, kind: Kind, date: string) {
  recordCommits(worker, await worker.write(kind, 'get_daily_activity', { date }));
}

function recordCommits({ scene }: Worker, activity) {
  activity?.commits.forEach(({ sha }) => scene.acknowledged.commits.add(sha));
}

async function advanceDraft(worker: Worker) {
  const date = worker.date(1 + worker.random.below(2));
  const [draft] = (await worker.read('list_daily_drafts', { workDate: date }))?.drafts ?? [];
  if (draft === undefined) {
    return saveDraft(worker, date);
  }
  const { draftId, version, status } = draft;
  if (status === 'PENDING' && worker.random.chance(0.7)) {
    if (await worker.write('drafts', 'approve_daily_draft', { draftId, version })) {
      worker.scene.acknowledged.approvals.push({ date, draftId, version });
    }
    return;
  }
  const tool = status === 'PENDING' ? 'update_daily_draft' : 'amend_daily_draft';
  await writeVersion(worker, tool, { draftId, expectedVersion: version });
}

async function saveDraft(worker: Worker, date: string) {
  const activity = await worker.read('get_daily_activity', { date });
  recordCommits(worker, activity);
  const proposal = activity?.proposedDraft;
  if (proposal) {
    const nextActions = ACTIONS.map((id) => ({ id, text: `${date} task:${id}` }));
    await writeVersion(worker, 'save_daily_draft', { ...proposal, nextActions });
  }
}

async function writeVersion(worker: Worker, tool: string, input: object) {
  const summary = worker.newText('Summary');
  const result = await worker.write('drafts', tool, { ...input, summary });
  if (result) {
    const { draftId, version } = result.draft;
    worker.scene.acknowledged.versions.push({ draftId, version, summary });
  }
}

async function saveWorkItem(worker: Worker) {
  const kind = worker.random.pick(['task', 'task', 'blocker', 'decision']);
  const title = worker.newText('Item');
  const more = kind === 'decision' ? { decision: title, filesAffected: ['src/app.ts'] } : {};
  const repo = worker.scene.developer.repository.path;
  const result = await worker.write('work', `save_${kind}`, { repo, title, ...more });
  if (result) {
    worker.scene.acknowledged.workItems.push({ id: result.item.id, kind, title });
  }
}

/** Everyone goes for the latest task. */
async function claimTask(worker: Worker) {
  const { acknowledged, developer } = worker.scene;
  const id = acknowledged.workItems.findLast(({ kind }) => kind === 'task')?.id;
  if (id === undefined) {
    return saveWorkItem(worker);
  }
  const claim = { id, status: 'in_progress', repo: developer.repository.path };
  if (await worker.write('work', 'set_task_status', claim)) {
    acknowledged.claims.push(id);
  }
}

async function deliver(worker: Worker) {
  const { approvals, deliveries } = worker.scene.acknowledged;
  if (approvals.length === 0) {
    return advanceDraft(worker);
  }
  const { date } = worker.random.pick(approvals.slice(-3));
  const { draftId, version } = approvals.findLast((each) => each.date === date);
  const target = worker.random.pick(['notion', 'notion', 'journal']);
  const request = { draftId, version, target, selectedNextActionIndexes: [...ACTIONS.keys()] };
  const { previewFingerprint } = (await worker.read('preview_publication', request)) ?? {};
  if (previewFingerprint === undefined) {
    return;
  }
  const input = { ...request, previewFingerprint };
  const { items = [] } = (await worker.write('deliveries', 'publish_draft', input)) ?? {};
  for (const { key } of items.filter(({ status }) => status === 'SYNCED')) {
    deliveries.add(`${target} ${date} ${key}`);
  }
}
