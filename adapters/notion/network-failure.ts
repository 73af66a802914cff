import { causeOf, neverConnected } from '../../contracts/network-error.js';
import { RequestFailure } from './failure.js';

export function failureOfNetwork(error: unknown, url: string): RequestFailure {
  const cause = causeOf(error);
  const message = `The connection to ${new URL(url).host} failed (${cause.code ?? 'no answer'}).`;
  const fix = 'Check your network connection, and "baseUrl" if you set it. Then try again.';
  const inDoubt = !neverConnected(cause);
  return new RequestFailure({ code: 'NOTION_UNREACHABLE', message, fix }, { inDoubt });
}

export function interrupted(facts: { inDoubt: boolean }): RequestFailure {
  const problem = {
    code: 'NOTION_TIMEOUT',
    message: 'The call timed out or was cancelled before Notion answered.',
    fix: 'Try again. DevLog first looks at what arrived.',
  };
  return new RequestFailure(problem, facts);
}
