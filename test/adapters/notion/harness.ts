import { createHash } from 'node:crypto';
import definition from '../../../adapters/notion/index.js';
import { fakeHost } from '../../support/host.js';
import { startNotion } from '../../support/notion/index.js';

export const signal = new AbortController().signal;
export const API = { name: 'api', url: 'https://example.test/team/api' };

export function workLog(changes = {}) {
  return {
    workDate: '2026-06-10',
    timezone: 'Asia/Seoul',
    summary: 'Shipped paging.',
    sections: [{ repository: API, items: [{ title: 'Paging', details: '- cursors\n- limits' }] }],
    nextActions: [{ id: 'a1', text: 'Write the docs', selected: true }],
    ...changes,
  };
}

/** Its page has `count` blocks: three for the summary and the repository, and one an entry. */
export function logOfBlocks(count: number, word = 'entry') {
  const entries = Array.from({ length: count - 3 }, (_, index) => `${word} ${index}`);
  const items = [];
  while (entries.length > 0) {
    const [title, ...bullets] = entries.splice(0, 10);
    items.push({ title, details: bullets.map((bullet) => `- ${bullet}`).join('\n') });
  }
  return workLog({ sections: [{ repository: API, items }], nextActions: [] });
}

export const textsOf = ({ blocks }) => blocks.map((block) => block.text);

/** One item of a log, with the calls that DevLog would make for it. */
export function drive(adapter, log, key = 'log', marker = `devlog:${key}:0123456789abcdef`) {
  const item = JSON.parse(JSON.stringify(adapter.preview(log).find((one) => one.key === key)));
  const revision = createHash('md5').update(JSON.stringify(item.payload)).digest('hex');
  const call = { item, marker, workDate: log.workDate, timezone: log.timezone, signal };
  const publish = (intent, changes = {}) =>
    adapter.publish({ ...call, intent, revision, links: [], ...changes });
  return {
    marker,
    revision,
    texts: textsOf(item.payload),
    create: (changes?) => publish({ kind: 'create' }, changes),
    finish: (remoteId) => publish({ kind: 'finish', remoteId }),
    update: (remoteId, overwrite = false) => publish({ kind: 'update', remoteId, overwrite }),
    status: (remoteId) => adapter.status({ ...call, remoteId }),
    reconcile: () => adapter.reconcile({ ...call, aliases: adapter.aliases(call) }),
  };
}

export async function setUp({ schemas = {}, config: initial = {} } = {}) {
  const world = await startNotion(schemas);
  const config = { ...world.config, ...initial };
  const hostWith = (variables = {}) => fakeHost('.', { ...world.variables, ...variables });

  /** A new adapter, and unless a host is given an empty cache: nothing local is carried over. */
  async function open(changes = {}, host = hostWith()) {
    const adapter = definition.create(
      definition.configSchema.parse({ ...config, ...changes }),
      host,
    );
    return { adapter, ...(await adapter.check({ signal })) };
  }

  const item = async (log = workLog(), key = 'log') => drive((await open()).adapter, log, key);

  async function published(log = workLog(), key = 'log') {
    const first = await item(log, key);
    const { outcome, remoteId } = await first.create();
    expect(outcome).toBe('delivered');
    const blockId = (text) => world.notion.page(remoteId).blocks.find((b) => b.text === text).id;
    return { ...first, remoteId, blockId };
  }

  const logPages = () => world.notion.pages(world.workLogs.dataSourceId);
  return { ...world, config, hostWith, open, item, published, logPages };
}
