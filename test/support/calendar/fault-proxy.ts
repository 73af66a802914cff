import { EventEmitter, once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import { bodyOf } from '../body.js';

/** When the request reaches the server, if it does, and what the client gets instead of its answer. */
const FAULTS = {
  disconnected: { forward: 'never', answer: 'disconnect' },
  'stored-then-502': { forward: 'now', answer: { status: 502 } },
  'stored-then-disconnected': { forward: 'now', answer: 'disconnect' },
  'stored-then-silent': { forward: 'now', answer: 'silence' },
  'timeout-then-stored': { forward: 'on-release', answer: 'silence' },
  // The same late arrival, for tests that should not wait for a time limit.
  'disconnected-then-stored': { forward: 'on-release', answer: 'disconnect' },
  '504-then-stored': { forward: 'on-release', answer: { status: 504 } },
};

/** A named fault, or an answer to give without asking the server. */
export type Fault = keyof typeof FAULTS | { status: number; headers?: object; body?: string };

/** A loopback proxy in front of a loopback server, which injects faults request by request. */
export async function startFaultProxy(upstream: string) {
  const queued = [];
  const held = [];
  const events = new EventEmitter();

  async function handle(incoming, outgoing) {
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, body: await bodyOf(incoming) };
    proxy.requests.push(request);
    const index = queued.findIndex((entry) => entry.method === method);
    const fault = index < 0 ? await proxy.decide(request) : queued.splice(index, 1)[0].fault;
    if (fault === undefined) {
      return reply(outgoing, await forward(upstream, request));
    }
    const plan = typeof fault === 'string' ? FAULTS[fault] : { forward: 'never', answer: fault };
    if (plan.forward === 'now') {
      await forward(upstream, request);
    } else if (plan.forward === 'on-release') {
      held.push(request);
      events.emit('held');
    }
    reply(outgoing, plan.answer);
  }

  const server = createServer((incoming, outgoing) => {
    handle(incoming, outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const proxy = {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Every request so far: `method`, `path`, `headers`, `body`. */
    requests: [],
    /** The same address, reached through this proxy. */
    through: (address) => address.replace(upstream, proxy.url),
    /** Applies to the next request with that method. Several may be queued. */
    failNext: (method: string, fault: Fault) => void queued.push({ method, fault }),
    /** Replace this to choose a fault, or none, for each request that has none queued. */
    decide: (() => undefined) as (request) => Fault | undefined | Promise<Fault | undefined>,
    /** Resolves once a request is being held back. */
    holding: async () => void (held.length > 0 || (await once(events, 'held'))),
    /** Lets the held requests reach the server at last, and gives their statuses. */
    async release() {
      const statuses = [];
      for (const request of held.splice(0)) {
        statuses.push((await forward(upstream, request)).status);
      }
      return statuses;
    },
    /** Answers the requests that it has, and takes no more: the network is gone. */
    refuseConnections: () => void server.close(),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return proxy;
}

async function forward(upstream, { method, path, headers, body }) {
  const { hostname, port } = new URL(upstream);
  const sent = httpRequest({ hostname, port, method, path, headers, agent: false }).end(body);
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await bodyOf(response) };
}

function reply(outgoing, answer) {
  if (answer === 'disconnect') {
    outgoing.destroy();
  } else if (answer !== 'silence') {
    // No connection is reused, so that a fault can only ever strike the request it was meant for.
    outgoing.writeHead(answer.status, { ...answer.headers, connection: 'close' }).end(answer.body);
  }
}
