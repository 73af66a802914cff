import { ApiError } from './errors.js';
import type { Operation } from './operations.js';

export type Fault =
  /** 429 with Retry-After. Nothing is stored. */
  | { kind: 'rate-limit'; seconds: number }
  /** The 429 of an integration that Notion has restricted, which no wait ends. */
  | { kind: 'blocked' }
  /** A web page from something between the client and the API. Nothing is stored. */
  | { kind: 'firewall'; status: number }
  /** Any status. With `stored`, the request is carried out first. */
  | { kind: 'error'; status: number; stored?: boolean; message?: string }
  /** Stored, then 503 with the committed ids. `withoutChildren` saves a new page but no body. */
  | { kind: 'committed'; withoutChildren?: boolean }
  /** The connection closes with no answer. */
  | { kind: 'disconnect'; stored?: boolean }
  /** The connection stays open with no answer. */
  | { kind: 'silence'; stored?: boolean }
  /**
   * Stored only at `landLateWrites()`. The connection closes at once, or with `hang` stays open
   * until the client gives up.
   */
  | { kind: 'late'; hang?: boolean };

const BLOCKED = { rate_limit_reason: 'public_api_request_blocked' };

export interface FakeRequest {
  operation: Operation;
  isWrite: boolean;
  id: string;
  input: Record<string, unknown>;
  fault?: Fault;
}

export type Reply = { status: number; body: unknown; headers?: object } | 'disconnect' | 'hang';

export function errorReply(error: ApiError, headers = {}): Reply {
  return { status: error.status, body: error.body, headers };
}

export function replyWithFault(request: FakeRequest, run, defer): Reply {
  const { fault } = request;
  if (fault.stored) {
    run(request);
  }
  switch (fault.kind) {
    case 'rate-limit':
      return errorReply(new ApiError(429, 'Rate limited.'), { 'retry-after': fault.seconds });
    case 'blocked':
      return errorReply(new ApiError(429, 'Restricted.', { additional_data: BLOCKED }));
    case 'firewall':
      return { status: fault.status, body: '<html><body>Blocked</body></html>' };
    case 'error':
      return errorReply(new ApiError(fault.status, fault.message ?? 'An injected fault.'));
    case 'committed':
      return commitAndFail(request, run);
    case 'disconnect':
      return 'disconnect';
    case 'silence':
      return 'hang';
    case 'late':
      defer(request);
      return fault.hang ? 'hang' : 'disconnect';
  }
}

function commitAndFail(request: FakeRequest, run): Reply {
  const isBare = request.fault.withoutChildren && request.operation === 'createPage';
  const saved = run(isBare ? { ...request, input: { ...request.input, children: [] } } : request);
  // An update or a deletion names nothing, since its caller knows the id.
  const additional_data = /^(create|append)/.test(request.operation)
    ? {
        committed_resource_id: saved.id ?? request.id,
        committed_child_ids: saved.results?.map(({ id }) => id),
      }
    : undefined;
  return errorReply(new ApiError(503, 'The request timed out.', { additional_data }));
}
