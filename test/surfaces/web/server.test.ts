import { chmodSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  connectOverHttp,
  HTTP_CLIENTS,
  occupyPort,
  send,
  serve,
  tokenOf,
} from '../../support/http.js';
import { connect, typeTheCode } from '../../support/mcp.js';
import { World } from '../../support/world.js';

const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  },
});

function post({ url, token }, { path = '/mcp', method = 'POST', headers = {}, ...rest } = {}) {
  const usual = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  const body = method === 'POST' ? (rest.body ?? INITIALIZE) : undefined;
  return send(`${url}${path}`, { method, headers: { ...usual, ...headers }, body });
}

test('every kind of client approves a draft through a form, in the store that stdio shares', async () => {
  const world = new World();
  const server = await serve(world);
  const onStdio = await connect(world);
  for (const [index, kind] of HTTP_CLIENTS.entries()) {
    const date = `2026-06-1${index}`;
    const { client, call, forms } = await connectOverHttp(world, kind, server, typeTheCode);
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('add_note');
    await onStdio.call('add_note', { text: `메모 for ${kind}`, date });
    const { proposedDraft } = await call('get_daily_activity', { date });
    const { draft } = await call('save_daily_draft', proposedDraft);
    const approval = await call('approve_daily_draft', { draftId: draft.draftId, version: 1 });

    expect(approval).toMatchObject({ ok: true });
    expect(forms).toHaveLength(1);
    const seen = await onStdio.call('get_daily_draft', { draftId: draft.draftId });
    expect(seen.draft.status).toBe('APPROVED');
    expect(JSON.stringify(seen.draft)).toContain(`메모 for ${kind}`);
  }
});

test('a request that fails a check is refused with a code and a fix, and the server goes on', async () => {
  const server = await serve(new World());
  const { port } = new URL(server.url);
  const tooLarge = Buffer.alloc(10 * 2 ** 20 + 1, ' ');
  const cases = [
    ['no token', { headers: { authorization: '' } }, 401],
    ['a wrong token', { headers: { authorization: `Bearer ${'0'.repeat(64)}` } }, 401],
    [
      'a token in the URL',
      { path: `/mcp?token=${server.token}`, headers: { authorization: '' } },
      401,
    ],
    [
      'no token for the stream',
      { path: '/sse', method: 'GET', headers: { authorization: '' } },
      401,
    ],
    ['no token for its messages', { path: '/messages', headers: { authorization: '' } }, 401],
    ["the clients' token for stopping it", { path: '/daemon/stop' }, 401],
    ['another host', { headers: { host: `example.test:${port}` } }, 403],
    ['a host that only begins right', { headers: { host: `localhost.example.test:${port}` } }, 403],
    [
      'another host for the stream',
      { path: '/sse', method: 'GET', headers: { host: 'a.test' } },
      403,
    ],
    ['another origin', { headers: { origin: 'https://example.test' } }, 403],
    ['a page on another local port', { headers: { origin: 'http://localhost:1' } }, 403],
    ['a page with no origin', { headers: { origin: 'null' } }, 403],
    ['an unknown path', { path: '/nothing' }, 404],
    ['an unknown session', { headers: { 'mcp-session-id': 'x' }, method: 'DELETE' }, 404],
    ['an unknown method', { method: 'PUT' }, 405],
    ['a form', { headers: { 'content-type': 'text/plain' } }, 415],
    ['broken JSON', { body: '{"jsonrpc":' }, 400],
    ['a large body', { body: tooLarge }, 413],
    [
      'one of undeclared size',
      { body: tooLarge, headers: { 'transfer-encoding': 'chunked' } },
      413,
    ],
    ['one for the older transport', { path: '/messages', body: tooLarge }, 413],
  ];
  for (const [reason, request, status] of cases) {
    const answer = await post(server, request);
    expect({ reason, status: answer.status, ...JSON.parse(answer.text) }).toMatchObject({
      reason,
      status,
      ok: false,
      code: expect.any(String),
      fix: expect.any(String),
    });
  }
  const local = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
  expect((await post(server, { headers: local })).status).toBe(200);

  server.child.kill('SIGTERM');
  const { code, stderr } = await server.finished;
  expect(code).toBe(0);
  expect(stderr).not.toContain(server.token);
});

test('the token is private, and one that was deleted or exposed stops working', async () => {
  const world = new World();
  const server = await serve(world);
  const path = join(world.home, 'daemon.token');
  expect(tokenOf(world)).toBe(server.token);
  for (const spoil of [() => rmSync(path), () => chmodSync(path, 0o644)]) {
    expect(statSync(path).mode & 0o777).toBe(0o600);
    const token = tokenOf(world);
    spoil();
    expect((await post({ ...server, token })).status).toBe(401);
    expect((await post({ ...server, token: tokenOf(world) })).status).toBe(200);
  }
});

test("a shared server does not take its own folder for a client's", async () => {
  const world = new World();
  const repository = world.repository();
  const sha = repository.commit('Start');
  const { call } = await connectOverHttp(world, '1.x', await serve(world));
  expect(await call('get_history_digest', { repo: 'api' })).toMatchObject({
    code: 'NOT_A_REPOSITORY',
    fix: expect.stringContaining('absolute path'),
  });
  expect(await call('get_history_digest', { repo: repository.path })).toMatchObject({ head: sha });
});

test('a taken port is passed over, unless it was asked for', async () => {
  const world = new World();
  const { port } = await occupyPort();
  world.env.DEVLOG_PORT = String(port);
  const chosen = new URL((await serve(world, [])).url);
  expect(chosen.hostname).toBe('127.0.0.1');
  expect(Number(chosen.port)).toBeGreaterThan(port);
  expect(Number(chosen.port)).toBeLessThanOrEqual(port + 10);
  expect(await world.json(['serve', '--port', String(port)])).toMatchObject({
    code: 'PORT_UNAVAILABLE',
    message: `Port ${port} is in use or not allowed.`,
  });
});
