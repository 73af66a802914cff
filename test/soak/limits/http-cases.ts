import { once } from 'node:events';
import { existsSync, statSync, truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { serve } from '../../support/http.js';
import { enterPage } from '../../support/page-client.mjs';
import { servePage } from '../../support/page.js';
import { afterTest } from '../../support/temporary.js';
import { type Attempt, type Bench, type Case, listCase, MEBIBYTE, newWorld } from './case.js';
import { fileCase } from './file-cases.js';

const NOTE = { name: 'add_note', arguments: { text: 'Work' } };
const CALL = { jsonrpc: '2.0', id: 2, method: 'tools/call', params: NOTE };
const PING = { jsonrpc: '2.0', id: 3, method: 'ping' };
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'a', version: '1' },
  },
};

/** Without a body it opens a stream. It resolves with the headers, and so leaves a stream open. */
async function open({ url, token }, path: string, body?: string, more = {}) {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...more,
  };
  const outgoing = request(url + path, { method: body ? 'POST' : 'GET', headers, agent: false });
  // A server may end the connection on a refusal, or at its own end.
  outgoing.on('error', () => undefined).end(body);
  const [response] = await once(outgoing, 'response');
  return response.on('error', () => undefined);
}

async function answerOf(response) {
  const body = await text(response);
  return response.statusCode < 300 ? { ok: true, body } : JSON.parse(body);
}

/** Each starts a session, and answers with a way to post to it, or else with the refusal. */
const TRANSPORTS = {
  async '/mcp'(server, { keepsStream = true } = {}) {
    const response = await open(server, '/mcp', JSON.stringify(INITIALIZE));
    const session = { 'mcp-session-id': response.headers['mcp-session-id'] };
    const answer = await answerOf(response);
    if (answer.ok && keepsStream) {
      await open(server, '/mcp', undefined, session);
    }
    const post = (body: string, more = {}) => open(server, '/mcp', body, { ...session, ...more });
    return { ...answer, post };
  },
  async '/sse'(server) {
    const stream = await open(server, '/sse');
    if (stream.statusCode !== 200) {
      return answerOf(stream);
    }
    const [path] = /\/messages\S+/.exec(await once(stream, 'data'));
    return { ok: true, post: (body: string, more = {}) => open(server, path, body, more) };
  },
};

async function isAlive({ post }): Promise<boolean> {
  return (await answerOf(await post(JSON.stringify(PING)))).ok;
}

/** `enter` answers with a way to post, and a message that adds a note. */
function bodyCase(what: string, enter, headers = {}): Case {
  async function prepare(bench: Bench, mebibytes: number): Promise<Attempt> {
    const world = newWorld(bench);
    const { post, message = CALL } = await enter(await servePage(world));
    const body = JSON.stringify(message).padStart(mebibytes * MEBIBYTE);
    return {
      send: async () => answerOf(await post(body, headers)),
      // On /sse the call may still be under way, but a server that stops lets it finish.
      async isWhole() {
        await world.json(['daemon', 'stop']);
        return (await world.json(['call', 'get_daily_activity'])).notes.length === 1;
      },
    };
  }
  return fileCase(`A request's body ${what}`, 10, prepare, 400);
}

async function enterAsPage(server) {
  const { token } = await enterPage(server.linkTo());
  return {
    post: (body: string) => open({ ...server, token }, '/api/call', body),
    message: { tool: NOTE.name, input: NOTE.arguments },
  };
}

function sessions(transport: keyof typeof TRANSPORTS, options = {}) {
  return async (bench: Bench, size: number) => {
    const server = await serve(newWorld(bench));
    const start = () => TRANSPORTS[transport](server, options);
    const earlier = [];
    while (earlier.length < size - 1) {
      earlier.push(await start());
    }
    const living = (last) => Promise.all([...earlier, last].map(isAlive));
    return { send: start, isWhole: async (last) => !(await living(last)).includes(false), living };
  };
}

async function idleSessions(bench: Bench, size: number): Promise<Attempt> {
  const attempt = await sessions('/mcp', { keepsStream: false })(bench, size);
  async function isBounded(last) {
    const living = await attempt.living(last);
    return living.every((lives, place) => lives === place >= size - 100);
  }
  return { ...attempt, isBounded };
}

function daemonLog(bench: Bench, mebibytes: number): Attempt {
  const world = newWorld(bench);
  const path = world.write(join(world.home, 'daemon.log'), '');
  truncateSync(path, mebibytes * MEBIBYTE);
  afterTest(() => world.cli(['daemon', 'stop']));
  const isWhole = (log: string) => statSync(log).size >= mebibytes * MEBIBYTE;
  return {
    send: () => world.json(['daemon', 'start', '--port', '0']),
    isWhole: () => isWhole(path) && !existsSync(`${path}.old`),
    isBounded: ({ ok }) => ok && isWhole(`${path}.old`) && statSync(path).size < MEBIBYTE,
  };
}

export const HTTP_CASES: Case[] = [
  bodyCase('on /mcp', TRANSPORTS['/mcp']),
  bodyCase('on /mcp, of no stated length', TRANSPORTS['/mcp'], { 'transfer-encoding': 'chunked' }),
  bodyCase('on /sse', TRANSPORTS['/sse']),
  bodyCase('from the page', enterAsPage),
  listCase('Sessions in use on /mcp', 100, sessions('/mcp'), 2000),
  listCase('Sessions in use on /sse', 100, sessions('/sse'), 2000),
  listCase('Idle sessions, past which the oldest ends', 100, idleSessions, 2000),
  fileCase('daemon.log, past which it is moved', 1, daemonLog),
];
