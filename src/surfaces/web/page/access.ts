import { newSecret } from '../../../platform/daemon/daemon-files.js';
import { isValidTicket, TICKET_MINUTES } from '../../../platform/daemon/page-ticket.js';
import { isSameSecret } from '../../../platform/daemon/protocol.js';
import { bearerOf } from '../guards.js';
import { type Exchange, Refusal, sendJson } from '../route.js';

const FIX = 'Run `devlog ui` in a terminal.';

/**
 * The token that can give WEB consent. It is in no file, and ends with this process. It travels in
 * a header, since a cookie would also be sent to every other port of this machine.
 */
export class PageAccess {
  private readonly token = newSecret();
  private readonly usedTickets = new Set<string>();

  constructor(private readonly key: string) {}

  useTicket({ request }: Exchange): void {
    const ticket = bearerOf(request) ?? '';
    if (!isValidTicket(ticket, this.key, Date.now()) || this.usedTickets.has(ticket)) {
      const message = `This link has been used, or is more than ${TICKET_MINUTES} minutes old.`;
      throw new Refusal(401, 'UNAUTHORIZED', message, FIX);
    }
    this.usedTickets.add(ticket);
  }

  sendToken({ response }: Exchange): void {
    sendJson(response, 200, { ok: true, token: this.token });
  }

  assertToken({ request, response }: Exchange): void {
    if (!isSameSecret(bearerOf(request) ?? '', this.token)) {
      response.setHeader('www-authenticate', 'Bearer realm="devlog-page"');
      const message = 'This browser has not been let in since DevLog last started.';
      throw new Refusal(401, 'UNAUTHORIZED', message, FIX);
    }
  }
}
