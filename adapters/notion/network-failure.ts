import { RequestFailure } from './failure.js';

interface Cause {
  readonly code?: string;
  readonly syscall?: string;
  /** One for each address tried, when the host has several. */
  readonly errors?: readonly Cause[];
}

function neverConnected({ code = '', syscall = '', errors }: Cause): boolean {
  if (errors) {
    return errors.every(neverConnected);
  }
  return (
    ['connect', 'getaddrinfo'].includes(syscall) ||
    /^UND_ERR_CONNECT_TIMEOUT$|CERT|^UNABLE_TO_VERIFY/.test(code)
  );
}

export function failureOfNetwork(error: unknown, url: string): RequestFailure {
  const cause = (error as { cause?: Cause } | null)?.cause ?? {};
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
