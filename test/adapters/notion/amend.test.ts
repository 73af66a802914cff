import { randomUUID } from 'node:crypto';
import { TASKS } from '../../support/notion/index.js';
import { API, drive, setUp, textsOf, workLog } from './harness.js';

const amended = workLog({
  summary: 'Shipped paging and search.',
  sections: [{ repository: API, items: [{ title: 'Paging', details: '- cursors\n- search' }] }],
  nextActions: [{ id: 'a1', text: 'Write the manual', selected: true }],
});

test("an amendment changes only what differs, and keeps a person's own blocks", async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, blockId, status } = await published();
  const unchanged = blockId('cursors');
  notion.person.addBlock(remoteId, 'Above', 0);
  notion.person.addBlock(remoteId, 'Shipped paging.');
  expect((await status(remoteId)).state).toBe('present');
  const next = await item(amended);
  expect(await next.update(remoteId)).toMatchObject({ outcome: 'delivered', remoteId });
  expect(textsOf(notion.page(remoteId))).toEqual(['Above', ...next.texts, 'Shipped paging.']);
  expect(notion.page(remoteId).properties.Summary).toBe(amended.summary);
  expect(blockId('cursors')).toBe(unchanged);
  expect(await next.status(remoteId)).toMatchObject({ state: 'present', revision: next.revision });
});

test.each([
  ['rewords a block', (person, page) => person.editBlock(page.blockId('limits'), 'Mine'), ['Mine']],
  [
    'restyles one',
    (person, page) => person.editBlock(page.blockId('limits'), 'limits'),
    ['limits'],
  ],
  ['nests under one', (person, page) => person.nestUnder(page.blockId('limits'), 'x'), ['limits']],
  ['deletes one', (person, page) => person.deleteBlock(page.blockId('cursors')), []],
  [
    'retitles the page',
    (person, page) => person.setProperty(page.remoteId, 'Name', 'Good day'),
    ['Earlier Name: Good day'],
  ],
])('when a person %s, only an overwrite goes on, and keeps it', async (_name, edit, kept) => {
  const { notion, published, item } = await setUp();
  const page = await published();
  const { remoteId } = page;
  edit(notion.person, page);
  const next = await item(amended);
  const edited = notion.page(remoteId);
  expect(await next.status(remoteId)).toMatchObject({ state: 'edited', revision: page.revision });
  const refusal = { outcome: 'refused', problem: { code: 'REMOTE_CHANGED' } };
  expect(await next.update(remoteId)).toMatchObject(refusal);
  expect(await next.finish(remoteId)).toMatchObject(refusal);
  expect(notion.page(remoteId)).toEqual(edited);

  expect((await next.update(remoteId, true)).outcome).toBe('delivered');
  expect(textsOf(notion.page(remoteId)).sort()).toEqual([...next.texts, ...kept].sort());
  expect((await next.status(remoteId)).state).toBe('present');
  expect((await page.update(remoteId)).outcome).toBe('delivered');
  expect(textsOf(notion.page(remoteId)).sort()).toEqual([...page.texts, ...kept].sort());
});

test('text that was changed through the same integration is an edit, and is kept', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, blockId, status } = await published();
  notion.store.get(blockId('limits')).pieces = [{ text: { content: 'By a script' } }];
  expect((await status(remoteId)).state).toBe('edited');
  await (await item(amended)).update(remoteId, true);
  expect(textsOf(notion.page(remoteId))).toContain('By a script');
});

test('a page whose Local ID was cleared is edited, and an overwrite doubles nothing', async () => {
  const { notion, published } = await setUp();
  const { remoteId, status, update, texts } = await published();
  notion.person.setProperty(remoteId, 'Local ID', '');
  expect((await status(remoteId)).state).toBe('edited');
  await update(remoteId, true);
  expect(textsOf(notion.page(remoteId))).toEqual(texts);
  expect((await status(remoteId)).state).toBe('present');
});

test('an interrupted overwrite is finished without asking again', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId } = await published();
  notion.person.setProperty(remoteId, 'Summary', 'My words');
  const next = await item(amended);
  notion.inject('updatePage', { kind: 'rate-limit', seconds: 0 }, 2);
  expect((await next.update(remoteId, true)).outcome).toBe('unknown');
  expect((await next.status(remoteId)).state).toBe('incomplete');
  await next.finish(remoteId);
  expect(textsOf(notion.page(remoteId))).toEqual([...next.texts, 'Earlier Summary: My words']);
});

test('a new integration can amend what the old one wrote', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId } = await published();
  notion.store.botId = randomUUID();
  const next = await item(amended);
  await next.update(remoteId);
  expect(textsOf(notion.page(remoteId))).toEqual(next.texts);
});

test('a third integration can amend what the first two wrote', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, texts } = await published();
  for (const log of [amended, workLog()]) {
    notion.store.botId = randomUUID();
    expect((await (await item(log)).update(remoteId)).outcome).toBe('delivered');
  }
  expect(textsOf(notion.page(remoteId))).toEqual(texts);
});

test('no block is deleted from a page that a person made by duplicating', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, reconcile, finish } = await published();
  const copyId = notion.person.duplicate(remoteId);
  notion.person.trash(remoteId);
  notion.person.addBlock(copyId, 'Shipped paging.');
  const { blocks } = notion.page(copyId);
  expect(await reconcile()).toMatchObject([{ remoteId: copyId, state: 'edited' }]);
  expect((await finish(copyId)).outcome).toBe('refused');
  const next = await item(amended);
  expect((await next.update(copyId, true)).outcome).toBe('delivered');
  expect(notion.page(copyId).blocks).toEqual(expect.arrayContaining(blocks));
  expect((await next.status(copyId)).state).toBe('present');
});

test('working on a task is no edit, and rewording it resets nothing', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, status } = await published(workLog(), 'task:a1');
  const changes = { Status: 'DONE', Priority: 'HIGH', 'Due Date': '2026-07-01' };
  Object.entries(changes).forEach(([name, text]) =>
    notion.person.setProperty(remoteId, name, text),
  );
  expect((await status(remoteId)).state).toBe('present');
  await (await item(amended, 'task:a1')).update(remoteId);
  expect(notion.page(remoteId).properties).toMatchObject({ ...changes, Name: 'Write the manual' });
});

test.each([
  ['trashed', (person, id) => person.trash(id), 'missing', []],
  ['moved out of reach', (person, id) => person.unshare(id), 'missing', []],
  ['moved out', (person, id) => person.move(id), 'moved', []],
  ['redated', (person, id) => person.setProperty(id, 'Date', '2026-06-11'), 'moved', ['moved']],
])('a page that was %s is left alone', async (_name, change, state, found) => {
  const { notion, published } = await setUp();
  const { remoteId, status, update, reconcile } = await published();
  change(notion.person, remoteId);
  const writes = notion.writes.length;
  expect((await status(remoteId)).state).toBe(state);
  expect((await reconcile()).map((copy) => copy.state)).toEqual(found);
  expect((await update(remoteId, true)).outcome).toBe('refused');
  expect(notion.writes).toHaveLength(writes);
});

test('after the Tasks database is changed, an earlier task is moved', async () => {
  const { notion, published, open } = await setUp();
  const { remoteId } = await published(workLog(), 'task:a1');
  const { adapter } = await open({ tasks: notion.addDatabase('New', TASKS).databaseId });
  expect((await drive(adapter, workLog(), 'task:a1').status(remoteId)).state).toBe('moved');
});
