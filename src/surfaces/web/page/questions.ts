import { randomUUID } from 'node:crypto';
import { type Exchange, Refusal, sendJson } from '../route.js';
import { answerSchema, type PageQuestion, readMessage } from './messages.js';

const LIFETIME_MINUTES = 10;

/**
 * The call that asked waits here, as it would at a terminal's prompt. A yes therefore covers the
 * very version and plan that were shown, and can be given only once.
 */
export class Questions {
  private readonly open = new Map<string, (agreed: boolean) => void>();

  /** Silence and a closed tab both mean no. */
  async ask(
    message: string,
    present: (question: PageQuestion) => void,
    left: AbortSignal,
  ): Promise<boolean> {
    if (left.aborted) {
      return false;
    }
    const id = randomUUID();
    const answer = new Promise<boolean>((resolve) => this.open.set(id, resolve));
    const decline = (): void => this.open.get(id)?.(false);
    const expiry = setTimeout(decline, LIFETIME_MINUTES * 60_000);
    left.addEventListener('abort', decline, { once: true });
    present({ id, message });
    const agreed = await answer;
    clearTimeout(expiry);
    this.open.delete(id);
    return agreed;
  }

  async answer(exchange: Exchange): Promise<void> {
    const { id, agreed } = await readMessage(exchange, answerSchema);
    const settle = this.open.get(id);
    if (settle === undefined) {
      const message = `That question has been answered, or is more than ${LIFETIME_MINUTES} minutes old.`;
      throw new Refusal(404, 'NOT_FOUND', message, 'Nothing was done. Try again.');
    }
    settle(agreed);
    sendJson(exchange.response, 200, { ok: true });
  }

  declineAll(): void {
    this.open.forEach((settle) => settle(false));
  }
}
