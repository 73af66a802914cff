import type { ServerContext } from '@modelcontextprotocol/server';
import type { Caller } from '../../kernel/caller.js';

export function progressReporter({ mcpReq }: ServerContext): Caller['progress'] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message, amount) => {
    // The protocol allows no message about a cancelled request, and the SDK would still send it.
    if (progressToken === undefined || mcpReq.signal.aborted) {
      return;
    }
    // The protocol wants a number that only grows.
    progress = Math.max(progress + 1, amount?.done ?? 0);
    const total = amount && Math.max(amount.total, progress);
    const params = { progressToken, progress, total, message };
    // A client that has gone needs no progress.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}
