import { jest } from '@jest/globals';
import fc from 'fast-check';
import { afterTest } from '../../support/temporary.js';
import { drive, logOfBlocks, setUp, textsOf, workLog } from './harness.js';

const STORED_THEN_502 = { kind: 'error', status: 502, stored: true };
const RATE_LIMIT = { kind: 'rate-limit', seconds: 0 };
const LONG_WAIT = { code: 'RATE_LIMITED', retryAfterMs: expect.any(Number) };

test.each([
  ['the create is stored, then 502', 'createPage', 1, STORED_THEN_502, false],
  [
    'the create is stored, then cut off',
    'createPage',
    1,
    { kind: 'disconnect', stored: true },
    false,
  ],
  ['503 saves only the page', 'createPage', 1, { kind: 'committed', withoutChildren: true }, true],
  ['the second append is stored, then 502', 'appendBlocks', 2, STORED_THEN_502, true],
  ['the stamp is rate-limited', 'updatePage', 1, RATE_LIMIT, true],
])('when %s, the page is incomplete until finished', async (_name, on, nth, fault, knowsId) => {
  const { notion, item, logPages } = await setUp();
  notion.inject(on, fault, nth);
  const outcome = await (await item(logOfBlocks(250))).create();
  const log = await item(logOfBlocks(250));
  const [{ remoteId, ...sighting }] = await log.reconcile();
  expect(outcome.outcome).toBe('unknown');
  expect(outcome.remoteId).toBe(knowsId ? remoteId : undefined);
  expect(outcome.retryAfterMs).toBe(fault === RATE_LIMIT ? 0 : undefined);
  expect(outcome.madeProgress).toBeUndefined();
  expect(sighting).toEqual({ state: 'incomplete', url: expect.any(String) });
  expect((await log.finish(remoteId)).outcome).toBe('delivered');
  expect(logPages().map(textsOf)).toEqual([log.texts]);
  expect(await log.status(remoteId)).toMatchObject({ state: 'present', revision: log.revision });
});

test.each([
  [{ kind: 'rate-limit', seconds: 2 }, 'RATE_LIMITED', 2000],
  [{ kind: 'error', status: 529 }, 'RATE_LIMITED', 1000],
  [{ kind: 'error', status: 400 }, 'NOTION_API_ERROR', undefined],
  [{ kind: 'error', status: 403 }, 'AUTHENTICATION_FAILED', undefined],
  [{ kind: 'blocked' }, 'AUTHENTICATION_FAILED', undefined],
  [{ kind: 'firewall', status: 403 }, 'NOTION_API_ERROR', undefined],
  [{ kind: 'firewall', status: 413 }, 'NOTION_API_ERROR', undefined],
])('%j on the first write is a refusal, and is not retried', async (fault, code, retryAfterMs) => {
  const { notion, item } = await setUp();
  notion.inject('write', fault);
  const problem = expect.objectContaining({ code });
  expect(await (await item()).create()).toEqual({ outcome: 'refused', problem, retryAfterMs });
  expect(notion.writes).toHaveLength(1);
});

test('a refused connection wrote nothing', async () => {
  const { notion, item } = await setUp();
  const log = await item();
  await notion.close();
  // The client may take one request to learn that its open connections have gone.
  await expect(log.reconcile()).rejects.toMatchObject({ code: 'NOTION_UNREACHABLE' });
  await expect(log.reconcile()).rejects.toMatchObject({ code: 'NOTION_UNREACHABLE' });
  const problem = { code: 'NOTION_UNREACHABLE' };
  expect(await log.create()).toMatchObject({ outcome: 'refused', problem });
});

test('an abort is a refusal before a write, and unknown during one', async () => {
  const { notion, item } = await setUp();
  const log = await item();
  expect((await log.create({ signal: AbortSignal.abort() })).outcome).toBe('refused');
  const controller = new AbortController();
  notion.faultFor = () => {
    controller.abort();
    return { kind: 'late', hang: true };
  };
  expect((await log.create({ signal: controller.signal })).outcome).toBe('unknown');
  expect(notion.writes).toHaveLength(1);
});

test('a request that is never answered times out', async () => {
  const { notion, open } = await setUp();
  notion.inject('getSelf', { kind: 'late', hang: true });
  expect((await open({ requestTimeoutMs: 20 })).problems).toMatchObject([
    { code: 'NOTION_TIMEOUT' },
  ]);
});

test('a log and ten tasks make eleven pages when the fourth write is rate-limited', async () => {
  const { notion, open, tasks, logPages } = await setUp();
  const nextActions = [...'abcdefghij'].map((id) => ({ id, text: id, selected: true }));
  const log = workLog({ nextActions });
  const { adapter } = await open();
  notion.inject('write', { kind: 'rate-limit', seconds: 2 }, 4);
  const waits = [];
  for (const { key } of adapter.preview(log)) {
    const outcome = await drive(adapter, log, key).create();
    if (outcome.outcome === 'refused') {
      waits.push(outcome.retryAfterMs);
      await drive(adapter, log, key).create();
    }
  }
  expect(waits).toEqual([2000]);
  expect([logPages().length, notion.pages(tasks.dataSourceId).length]).toEqual([1, 10]);
});

test('a read waits out a short Retry-After, and a long one holds every instance', async () => {
  const { notion, item, open } = await setUp();
  const log = await item();
  notion.inject('query', RATE_LIMIT);
  expect(await log.reconcile()).toEqual([]);
  notion.inject('query', { kind: 'rate-limit', seconds: 600 });
  await expect(log.reconcile()).rejects.toMatchObject(LONG_WAIT);
  const requests = notion.requests.length;
  await expect(log.status(notion.person.addPage())).rejects.toMatchObject(LONG_WAIT);
  await expect(open()).rejects.toMatchObject(LONG_WAIT);
  expect(notion.requests).toHaveLength(requests);
});

test.each([1, 2])('check asks for a wait when database %i is rate-limited', async (nth) => {
  const { notion, open, workLogs, tasks } = await setUp();
  notion.inject('getDataSource', { kind: 'rate-limit', seconds: 600 }, nth);
  const checking = open({ workLogs: workLogs.dataSourceId, tasks: tasks.dataSourceId });
  await expect(checking).rejects.toMatchObject(LONG_WAIT);
});

test('a failed look-up is never absence, and an id works while queries lag', async () => {
  const { notion, published, workLogs } = await setUp();
  notion.lagQueries();
  const { remoteId, reconcile, status } = await published();
  expect(await reconcile()).toEqual([]);
  expect((await status(remoteId)).state).toBe('present');
  notion.inject('query', { kind: 'error', status: 500 });
  await expect(reconcile()).rejects.toMatchObject({ code: 'NOTION_API_ERROR' });
  notion.inject('getPage', { kind: 'firewall', status: 404 });
  await expect(status(remoteId)).rejects.toMatchObject({ code: 'NOTION_API_ERROR' });
  notion.store.cutsQueriesShort = true;
  await expect(reconcile()).rejects.toThrow('cut the search short');
  notion.person.unshare(workLogs.databaseId);
  await expect(status(remoteId)).rejects.toMatchObject({ code: 'OBJECT_NOT_FOUND' });
});

test.each(['before', 'during', 'after'])('an append landing %s the finish', async (when) => {
  const { notion, item, logPages } = await setUp();
  const log = await item(logOfBlocks(150));
  notion.inject('appendBlocks', { kind: 'late' });
  const { remoteId } = await log.create();
  const landsAt = { before: 'getPage', during: 'deleteBlock' }[when];
  notion.faultFor = ({ operation }) => void (operation === landsAt && notion.landLateWrites());
  expect((await log.finish(remoteId)).outcome).toBe('delivered');
  notion.landLateWrites();
  expect(logPages().map(textsOf)).toEqual([log.texts]);
});

test('an append that lands in spite of the fence is noticed and removed', async () => {
  const { notion, item, logPages } = await setUp();
  notion.inject('appendBlocks', { kind: 'late' });
  const { remoteId } = await (await item(logOfBlocks(105))).create();
  const late = notion.writes.at(-1);
  const newer = await item(logOfBlocks(103));
  await newer.finish(remoteId);
  late.input.position = { type: 'end' };
  notion.landLateWrites();
  expect((await newer.status(remoteId)).state).toBe('incomplete');
  await newer.finish(remoteId);
  expect(logPages().map(textsOf)).toEqual([newer.texts]);
});

test("an update's first write, landing after its repeat, does not look like an edit", async () => {
  const { notion, published, item } = await setUp();
  const { remoteId, revision } = await published();
  const next = await item(workLog({ summary: 'More.' }));
  notion.inject('write', { kind: 'late' });
  expect((await next.update(remoteId)).outcome).toBe('unknown');
  expect(await next.status(remoteId)).toMatchObject({ state: 'present', revision });
  await next.update(remoteId);
  notion.landLateWrites();
  expect((await next.status(remoteId)).state).toBe('incomplete');
  await next.finish(remoteId);
  expect(textsOf(notion.page(remoteId))).toEqual(next.texts);
});

test('a write that is running out of time stops between requests', async () => {
  const { notion, item } = await setUp();
  const log = await item(logOfBlocks(150));
  const clock = jest.spyOn(Date, 'now').mockReturnValue(0);
  afterTest(() => clock.mockRestore());
  notion.faultFor = () => void clock.mockReturnValue(50_000);
  const outcome = await log.create();
  expect(outcome).toMatchObject({ outcome: 'unknown', retryAfterMs: 0, madeProgress: true });
  expect((await log.finish(outcome.remoteId)).outcome).toBe('delivered');
});

test.each([
  ['appendBlocks', true],
  ['deleteBlock', undefined],
])('a finish that runs out of time at %s has made progress: %s', async (slow, madeProgress) => {
  const { notion, item } = await setUp();
  const log = await item(logOfBlocks(250));
  notion.inject('appendBlocks', RATE_LIMIT);
  const { remoteId } = await log.create();
  const clock = jest.spyOn(Date, 'now').mockReturnValue(0);
  afterTest(() => clock.mockRestore());
  notion.faultFor = ({ operation }) => void (operation === slow && clock.mockReturnValue(50_000));
  const outcome = await log.finish(remoteId);
  expect(outcome.problem.code).toBe('NOTION_WRITE_UNFINISHED');
  expect(outcome.madeProgress).toBe(madeProgress);
});

test('an update stopped at any block is incomplete, and finishes with a newer payload', async () => {
  const { notion, open } = await setUp();
  const { adapter } = await open();
  const bullets = fc.array(fc.constantFrom('- a', '- b', '- c', '- d'), { maxLength: 5 });
  const version = bullets.map((lines) => workLog({ summary: ['Day', ...lines].join('\n') }));
  const fault = fc.constantFrom(STORED_THEN_502, RATE_LIMIT, { kind: 'late' });
  const versions = fc.tuple(version, version, version);
  const property = fc.asyncProperty(versions, fault, fc.nat(3), async (logs, injected, skip) => {
    const [first, second, third] = logs.map((log) => drive(adapter, log));
    const { remoteId } = await first.create();
    notion.person.addBlock(remoteId, 'Mine');
    const start = notion.writes.length;
    notion.faultFor = ({ isWrite, operation }) =>
      isWrite && operation !== 'updatePage' && notion.writes.length === start + 2 + skip
        ? injected
        : undefined;
    const { outcome } = await second.update(remoteId);
    notion.faultFor = () => undefined;
    const { state } = await third.status(remoteId);
    expect(state).toBe(outcome === 'delivered' ? 'present' : 'incomplete');
    const last = state === 'present' ? second : third;
    await last.finish(remoteId);
    notion.landLateWrites();
    expect(textsOf(notion.page(remoteId))).toEqual([...last.texts, 'Mine']);
    expect(await last.status(remoteId)).toMatchObject({
      state: 'present',
      revision: last.revision,
    });
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
});
