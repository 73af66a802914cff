import {
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Challenge, ChallengeAnswer } from '../../kernel/caller.js';

const REQUEST_KEY = 'consent';

/** The SDK turns this into a request of its own for a client of the older protocol. */
export function askThroughForm({ id, message, code }: Challenge): InputRequiredResult {
  const form = inputRequired.elicit({
    message: `${message}\n\nType exactly: ${code}`,
    requestedSchema: {
      type: 'object',
      properties: {
        // With a default or a list of values, a host could fill it in unseen.
        confirmation: { type: 'string', title: 'Code', description: `To agree, type ${code}` },
      },
      required: ['confirmation'],
    },
  });
  return inputRequired({ inputRequests: { [REQUEST_KEY]: form }, requestState: id });
}

/** Whatever the client sent. The kernel decides whether it answers a question that was asked. */
export function readAnswer({ mcpReq }: ServerContext): ChallengeAnswer | undefined {
  const challengeId: unknown = mcpReq.requestState();
  const response = inputResponse(mcpReq.inputResponses, REQUEST_KEY);
  if (typeof challengeId !== 'string' || response.kind !== 'elicit') {
    return undefined;
  }
  return {
    challengeId,
    accepted: response.action === 'accept',
    typed: response.content?.confirmation,
  };
}
