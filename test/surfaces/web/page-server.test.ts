import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { issueTicket, isValidTicket } from '../../../src/platform/daemon/page-ticket.js';
import { DATE } from '../../support/day.js';
import { send, worldWithDaemon } from '../../support/http.js';
import { enterPage, ticketOf } from '../../support/page-client.mjs';
import { servePage } from '../../support/page.js';
import { World } from '../../support/world.js';

test('a ticket holds for five minutes, with the key that signed it and no other expiry', () => {
  const ticket = issueTicket('key', 1000);
  expect(isValidTicket(ticket, 'key', 300_999)).toBe(true);
  expect(isValidTicket(ticket, 'key', 301_000)).toBe(false);
  expect(isValidTicket(ticket, 'another', 1000)).toBe(false);
  expect(isValidTicket(`9${ticket}`, 'key', 1000)).toBe(false);
  expect(isValidTicket('', 'key', 1000)).toBe(false);
});

test("the page's token and the clients' token each open only their own routes", async () => {
  const world = new World();
  const server = await servePage(world);
  const link = server.linkTo();
  const { token } = await enterPage(link);
  async function statusOf(path, bearer, { headers = {}, body = '{"tool": "ping"}' } = {}) {
    const authorization = bearer ? { authorization: `Bearer ${bearer}` } : {};
    const all = { 'content-type': 'application/json', ...authorization, ...headers };
    return (await send(server.url + path, { headers: all, body })).status;
  }
  expect({
    own: await statusOf('/api/call', token),
    none: await statusOf('/api/call'),
    clients: await statusOf('/api/call', server.token),
    clientsAnswering: await statusOf('/api/answer', server.token),
    clientsEntering: await statusOf('/api/enter', server.token),
    usedTicket: await statusOf('/api/enter', ticketOf(link)),
    onMcp: await statusOf('/mcp', token),
    foreignOrigin: await statusOf('/api/call', token, {
      headers: { origin: 'http://127.0.0.1:1' },
    }),
    foreignHost: await statusOf('/', token, { headers: { host: 'example.test' } }),
    commandOnly: await statusOf('/api/call', token, { body: '{"tool": "set_timezone"}' }),
    malformed: await statusOf('/api/call', token, { body: '{"tool": 1}' }),
  }).toEqual({
    own: 200,
    none: 401,
    clients: 401,
    clientsAnswering: 401,
    clientsEntering: 401,
    usedTicket: 401,
    onMcp: 401,
    foreignOrigin: 403,
    foreignHost: 403,
    commandOnly: 404,
    malformed: 400,
  });

  const policy = (await fetch(server.url)).headers.get('content-security-policy');
  expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(policy).not.toContain('unsafe');
  const files = readdirSync(world.home, { withFileTypes: true }).filter((each) => each.isFile());
  const stored = files.map(({ name }) => readFileSync(join(world.home, name), 'latin1'));
  server.child.kill('SIGTERM');
  const { stdout, stderr } = await server.finished;
  expect([stored.join(), stdout, stderr].filter((text) => text.includes(token))).toEqual([]);
});

test('a yes counts once, for the version that was shown, while the call is still open', async () => {
  const world = new World();
  const server = await servePage(world);
  const { call, answer } = await enterPage(server.linkTo());
  await call('add_note', { text: 'Reviewed the design', date: DATE });
  const { draftId } = (await call('prepare_day', { date: DATE })).draft;
  const approve = (version, onQuestion) =>
    call('approve_daily_draft', { draftId, version }, { onQuestion });

  const overtaken = await approve(1, async ({ id }) => {
    await call('update_daily_draft', { draftId, expectedVersion: 1, summary: 'Changed' });
    await answer(id, true);
  });
  expect(overtaken.code).toBe('VERSION_CONFLICT');

  const statuses = [];
  const declined = await approve(2, async ({ id }) => {
    statuses.push((await answer(id, false)).status, (await answer(id, true)).status);
  });
  expect([declined.code, statuses]).toEqual(['INVALID_CONFIRMATION', [200, 404]]);

  const tab = new AbortController();
  const unanswered = await new Promise((onQuestion) => {
    const options = { onQuestion, signal: tab.signal };
    call('approve_daily_draft', { draftId, version: 2 }, options).catch(() => undefined);
  });
  tab.abort();
  expect((await call('get_day', { date: DATE })).saved.draft.status).toBe('PENDING');
  expect((await answer(unanswered.id, true)).status).toBe(404);

  world.configure({ approval: { methods: ['TERMINAL'] } });
  expect((await approve(2)).message).toContain('does not allow WEB');

  world.configure({});
  const interrupted = await approve(2, () => server.child.kill('SIGTERM'));
  expect(interrupted.message).toBe('Declined. Nothing was done.');
  expect((await server.finished).code).toBe(0);
});

test('devlog ui starts the daemon, and hands the browser a link, or prints it if none opens', async () => {
  const world = worldWithDaemon();
  const cwd = world.repository().path;
  const BROWSER = world.write('browser', '#!/bin/sh\necho "$1" > "$HOME/opened"\n', 0o755);
  const opened = await world.cli(['ui', '--date', '2026/6/10'], { cwd, env: { BROWSER } });
  expect(opened.stderr).toContain('api is not registered');
  expect(opened.stdout).not.toContain('ticket');
  const link = world.read('opened').trim();
  expect(link).toContain(`/#/day/${DATE}?`);
  const { call } = await enterPage(link);
  expect((await call('get_workspace')).repositories).toMatchObject([{ name: 'api', path: cwd }]);

  const printed = await world.cli(['ui'], { env: { BROWSER: world.path('missing') } });
  expect((await enterPage(printed.stdout.trim().split('\n').at(-1))).token).toBeDefined();
});
