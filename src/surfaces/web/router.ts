import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { hasCode } from '../../platform/errors.js';
import { assertLocal } from './guards.js';
import { logError } from './log.js';
import { Refusal, type Route, sendJson } from './route.js';

/** Every request passes the same checks, in the same order, before its route sees it. */
export function routeTo(routes: readonly Route[]): RequestListener {
  return (request, response) => {
    dispatch(routes, request, response).catch((error: unknown) => {
      refuse(response, toRefusal(error));
      // A client that is still sending reads no answer until it has finished.
      request.resume();
    });
  };
}

async function dispatch(
  routes: readonly Route[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  assertLocal(request);
  const target = request.url?.startsWith('/') ? request.url : '/*';
  const url = new URL(`http://${request.headers.host ?? ''}${target}`);
  const route = routes.find(({ path }) => path === url.pathname);
  if (route === undefined) {
    const fix = 'The page is at /. MCP is at /mcp, and at /sse for older clients.';
    throw new Refusal(404, 'NOT_FOUND', 'There is nothing at this path.', fix);
  }
  await route.admit({ request, response, url });
  if (!route.methods.includes(request.method ?? '')) {
    const allowed = route.methods.join(', ');
    response.setHeader('allow', allowed);
    const message = `${route.path} does not take this method.`;
    throw new Refusal(405, 'INVALID_INPUT', message, `Use one of: ${allowed}.`);
  }
  await route.handle({ request, response, url });
}

function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) {
    return error;
  }
  if (!hasCode(error, 'ECONNRESET')) {
    logError(error);
  }
  return new Refusal(500, 'INTERNAL_ERROR', 'The request failed.', "Read the server's log.");
}

function refuse(response: ServerResponse, { status, code, message, fix }: Refusal): void {
  if (response.headersSent) {
    response.destroy();
  } else {
    sendJson(response, status, { ok: false, code, message, fix });
  }
}
