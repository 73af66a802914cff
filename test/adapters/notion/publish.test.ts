import { API, drive, logOfBlocks, setUp, textsOf, workLog } from './harness.js';

test('a log becomes one page, which is found again with no local state', async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, marker, revision } = await published();
  expect(notion.page(remoteId)).toMatchObject({
    properties: {
      Name: 'Work log, 2026-06-10',
      Date: '2026-06-10',
      Repository: API.url,
      Summary: 'Shipped paging.',
      'Local ID': expect.stringContaining(`${marker} revision=${revision} `),
    },
    blocks: [
      { type: 'heading_2', text: 'Summary' },
      { type: 'paragraph', text: 'Shipped paging.' },
      { type: 'heading_2', text: 'api', url: API.url },
      { type: 'heading_3', text: 'Paging' },
      { type: 'bulleted_list_item', text: 'cursors' },
      { type: 'bulleted_list_item', text: 'limits' },
      { type: 'heading_2', text: 'Next' },
      { type: 'bulleted_list_item', text: 'Write the docs' },
    ],
  });
  const writes = notion.writes.length;
  const sighting = { remoteId, url: expect.stringMatching(/^https:/), state: 'present', revision };
  expect(await (await item()).reconcile()).toEqual([sighting]);
  expect(await (await item()).status(remoteId)).toEqual(sighting);
  expect(notion.writes).toHaveLength(writes);
});

test('several repositories are linked in the body and leave the property empty', async () => {
  const { notion, published } = await setUp({ config: { title: '개발 일지 | {date}' } });
  const items = [{ title: 'Work', details: '' }];
  const web = { name: 'web', url: 'https://example.test' };
  const long = { name: 'long', url: `https://example.test/${'x'.repeat(2000)}` };
  const sections = [API, web, long, null].map((repository) => ({ repository, items }));
  const { remoteId, status } = await published(workLog({ sections }));
  const page = notion.page(remoteId);
  expect(page.properties).toMatchObject({ Name: '개발 일지 | 2026-06-10', Repository: '' });
  expect(page.blocks.flatMap((block) => block.url ?? [])).toEqual([API.url, web.url]);
  expect(textsOf(page)).toEqual(expect.arrayContaining([long.url, 'Other work']));
  expect((await status(remoteId)).state).toBe('present');
});

test('only selected actions become tasks, and selecting changes no other item', async () => {
  const { open } = await setUp();
  const selecting = (...ids) =>
    workLog({
      nextActions: ['a', 'b'].map((id) => ({ id, text: id, selected: ids.includes(id) })),
    });
  const { adapter } = await open();
  const [log, first, second] = adapter.preview(selecting('a', 'b'));
  expect([log.key, first.key, second.key]).toEqual(['log', 'task:a', 'task:b']);
  expect(adapter.preview(selecting('b'))).toEqual([log, second]);
  expect((await open({ tasks: undefined })).adapter.preview(selecting('a'))).toEqual([log]);
});

test('a task is one write', async () => {
  const { notion, published } = await setUp();
  const { remoteId } = await published(workLog(), 'task:a1');
  expect(notion.writes).toHaveLength(1);
  expect(notion.page(remoteId).properties).toMatchObject({
    Name: 'Write the docs',
    'Due Date': '2026-06-10',
    Status: 'TODO',
    Priority: 'MEDIUM',
  });
});

test('250 blocks arrive in order, at most 100 a request', async () => {
  const { notion, published, logPages } = await setUp();
  const { texts } = await published(logOfBlocks(250));
  expect(logPages().map(textsOf)).toEqual([texts]);
  expect(notion.writes.map(({ input }) => input.children?.length ?? 0)).toEqual([100, 100, 50, 0]);
});

test.each([
  ['characters that are long in JSON', (length) => '\u0001'.repeat(length)],
  ['short list entries', (length) => '- 가\n'.repeat(length / 4).trimEnd()],
])('the largest draft of %s publishes whole', async (_name, fill) => {
  const { notion, published } = await setUp();
  const hundred = (make) => Array.from({ length: 100 }, (_, index) => make(index));
  const items = [{ title: '😀'.repeat(250), details: fill(10_000) }];
  const { remoteId, status } = await published(
    workLog({
      summary: fill(20_000),
      sections: hundred((index) => ({ repository: { ...API, name: `r${index}` }, items })),
      nextActions: hundred((index) => ({ id: `${index}`, text: 'n'.repeat(1000) })),
    }),
  );
  const page = notion.page(remoteId);
  expect(page.properties.Summary).toBe(fill(20_000));
  expect(textsOf(page).filter((text) => text === items[0].details)).toHaveLength(100);
  expect((await status(remoteId)).state).toBe('present');
});

test('markup stays text', async () => {
  const { notion, published } = await setUp();
  const summary = '# **bold** [x](https://example.test) <mention-user url="u"/> $a$ `b`';
  const { remoteId } = await published(workLog({ summary }));
  expect(notion.page(remoteId).blocks[1]).toMatchObject({ text: summary, url: undefined });
});

test('two copies give two sightings across result pages, and a longer marker none', async () => {
  const { notion, published, open } = await setUp();
  const { marker, reconcile, remoteId } = await published();
  await drive((await open()).adapter, workLog(), 'log', `${marker}0`).create();
  const second = await published();
  notion.store.pageSize = 1;
  expect((await reconcile()).map((copy) => copy.remoteId)).toEqual([remoteId, second.remoteId]);
});

test("Local DevLog's page is imported, and is not amended unasked", async () => {
  const { notion, workLogs, item } = await setUp();
  const remoteId = notion.person.addPage(workLogs.dataSourceId, {
    Date: '2026-06-10',
    'Local ID': 'local-devlog:daily:2026-06-10:Asia%2FSeoul:work-log',
  });
  const log = await item();
  const sighting = { remoteId, url: expect.any(String), state: 'present', imported: true };
  expect(await log.reconcile()).toEqual([sighting]);
  expect(await log.status(remoteId)).toEqual(sighting);
  expect((await log.update(remoteId)).outcome).toBe('refused');
  expect(notion.writes).toEqual([]);
});
