import { Client } from '@notionhq/client';
import { startNotion } from '../../support/notion/index.js';

const paragraph = (content) => ({
  type: 'paragraph',
  paragraph: { rich_text: [{ text: { content } }] },
});

async function createPage(changes, notionVersion = '2026-03-11') {
  const { notion, workLogs } = await startNotion();
  const { token: auth, baseUrl } = notion;
  const client = new Client({ auth, baseUrl, notionVersion, logger: () => undefined });
  const parent = { data_source_id: workLogs.dataSourceId };
  return client.pages.create({ parent, properties: {}, ...changes });
}

test.each([
  ['101 blocks', { children: Array(101).fill(paragraph('a')) }],
  ['2,001 code units', { children: [paragraph(`a${'😀'.repeat(1000)}`)] }],
  ['half a character', { children: [paragraph('\ud83d')] }],
  ['more than 500 KB', { children: Array(100).fill(paragraph('가'.repeat(2000))) }],
  ['an unknown property', { properties: { Other: { url: null } } }],
  ['a value of the wrong type', { properties: { Date: { url: null } } }],
])('the fake refuses %s', async (_name, changes) => {
  await expect(createPage(changes)).rejects.toMatchObject({ code: 'validation_error' });
});

test('the fake takes a request at the limits, in its own API version only', async () => {
  const children = Array(100).fill(paragraph('a'.repeat(2000)));
  expect(await createPage({ children })).toMatchObject({ object: 'page' });
  await expect(createPage({}, '2025-09-03')).rejects.toMatchObject({ status: 400 });
});
