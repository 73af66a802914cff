import { newSecret } from './daemon-files.js';
import { isSameSecret, proofOf } from './protocol.js';

export const TICKET_MINUTES = 5;

/**
 * What a link carries in place of the page's token. A link shows in the process list and stays in
 * the browser's history, so a ticket expires, and the server takes it only once.
 */
export function issueTicket(key: string, now: number): string {
  return signed(key, String(now + TICKET_MINUTES * 60_000), newSecret().slice(0, 16));
}

export function isValidTicket(ticket: string, key: string, now: number): boolean {
  const [expiry = '', nonce = ''] = ticket.split('.');
  return isSameSecret(ticket, signed(key, expiry, nonce)) && Number(expiry) > now;
}

function signed(key: string, expiry: string, nonce: string): string {
  return [expiry, nonce, proofOf(key, 'page', expiry, nonce)].join('.');
}
