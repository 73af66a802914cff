import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { AnswerLoss, FakeService } from './fake-remote.js';

/** An HTTP service on a good day. */
export interface FakeHandler {
  /** Whether the request would change what a person sees. Do not read its body. */
  isWrite(request: Request): boolean;
  answer(request: Request): Response | Promise<Response>;
}

/** Spread this into your `FakeService`, and add `config` and `copies`. */
export interface FakeServer extends Pick<FakeService, 'writes' | 'loseNextAnswer' | 'breakDown'> {
  /** `http://127.0.0.1:PORT` */
  readonly url: string;
  close(): Promise<void>;
}

interface Condition {
  writes: number;
  isDown: boolean;
  loss?: AnswerLoss;
}

/** Serves a handler on loopback, and adds the failures that the suite needs. */
export async function serveFake(handler: FakeHandler): Promise<FakeServer> {
  const condition: Condition = { writes: 0, isDown: false };
  const server = createServer((incoming, outgoing) => {
    toRequest(incoming)
      .then((request) => decide(request, handler, condition))
      .catch((error: unknown) => new Response(`The fake threw ${String(error)}`, { status: 500 }))
      .then((reply) => send(reply, outgoing))
      .catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    writes: () => condition.writes,
    loseNextAnswer: (loss) => (condition.loss = loss),
    breakDown: () => (condition.isDown = true),
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

async function toRequest(incoming: IncomingMessage): Promise<Request> {
  const body = await buffer(incoming);
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  return new Request(`http://127.0.0.1:${incoming.socket.localPort ?? 0}${incoming.url ?? '/'}`, {
    method: incoming.method,
    headers,
    body: body.length > 0 ? body : undefined,
  });
}

async function decide(
  request: Request,
  handler: FakeHandler,
  condition: Condition,
): Promise<Response | AnswerLoss> {
  const isWrite = handler.isWrite(request);
  const response = condition.isDown ? outage(request) : await handler.answer(request);
  if (!isWrite) {
    return response;
  }
  const { loss } = condition;
  condition.writes += 1;
  condition.loss = undefined;
  return loss ?? response;
}

/** Real error pages do quote requests, which is how a token gets into a message. */
function outage({ url, headers }: Request): Response {
  const quoted = { error: 'The fake is down.', url, headers: Object.fromEntries(headers) };
  return Response.json(quoted, { status: 500 });
}

async function send(reply: Response | AnswerLoss, outgoing: ServerResponse): Promise<void> {
  if (reply === 'disconnect') {
    outgoing.destroy();
  } else if (reply === 'error') {
    outgoing.writeHead(502).end('Bad Gateway');
  } else if (reply !== 'silence') {
    const body = Buffer.from(await reply.arrayBuffer());
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers)).end(body);
  }
}
