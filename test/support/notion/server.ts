import { once } from 'node:events';
import { createServer } from 'node:http';
import { bodyOf } from '../body.js';
import { ApiError, invalid } from './errors.js';
import { errorReply, type FakeRequest, type Reply } from './faults.js';
import { ROUTES } from './operations.js';
import { checkShape } from './shapes.js';

const MOST_BYTES = 500_000;

function parseJson(bytes: Buffer) {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    throw new ApiError(400, 'Error parsing JSON body.', { code: 'invalid_json' });
  }
}

function parseRequest({ method, url, headers }, bytes: Buffer, token: string): FakeRequest {
  if (headers.authorization !== `Bearer ${token}`) {
    throw new ApiError(401, 'API token is invalid.');
  }
  if (headers['notion-version'] !== '2026-03-11') {
    throw new ApiError(400, 'The fake speaks only 2026-03-11.', { code: 'missing_version' });
  }
  const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
  const id = /[\da-f-]{32,36}/.exec(pathname)?.[0];
  const route = (id ? pathname.replace(id, ':id') : pathname).replace(/^\/v1\//, '');
  const operation = ROUTES[`${method} ${route}`];
  if (!operation) {
    throw new ApiError(400, 'Invalid request URL.', { code: 'invalid_request_url' });
  }
  if (bytes.length > MOST_BYTES) {
    throw invalid('Request body too large.');
  }
  const input = bytes.length > 0 ? parseJson(bytes) : Object.fromEntries(searchParams);
  const isWrite = method !== 'GET' && operation !== 'query';
  return { operation, isWrite, id, input: checkShape(operation, input) };
}

/** The HTTP side: refuses what Notion would, and hands the rest to `answer`. */
export async function listen(token: string, answer: (request: FakeRequest) => Reply) {
  function replyTo(request, bytes: Buffer): Reply {
    try {
      return answer(parseRequest(request, bytes, token));
    } catch (error) {
      if (error instanceof ApiError) {
        return errorReply(error);
      }
      throw error;
    }
  }

  const server = createServer(async (request, response) => {
    const bytes = await bodyOf(request).catch(() => undefined);
    const reply = bytes ? replyTo(request, bytes) : 'disconnect';
    if (reply === 'disconnect') {
      request.socket.destroy();
    } else if (reply !== 'hang') {
      const isJson = typeof reply.body !== 'string';
      const type = isJson ? 'application/json' : 'text/html';
      response.writeHead(reply.status, { 'content-type': type, ...reply.headers });
      response.end(isJson ? JSON.stringify(reply.body) : reply.body);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
