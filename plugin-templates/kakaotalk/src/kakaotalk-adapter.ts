import type * as contract from 'devlog-hub/contracts';
import * as z from 'zod';
import { type KakaoApi, Refusal } from './kakao-api.js';
import { previewMessage, type TextTemplate } from './message.js';

const tokenInfo = z.object({ id: z.number() });
const sent = z.object({ result_code: z.literal(0) });

/** One message a day, to the user's chat with themselves. An amendment is one more. */
export class KakaoTalkAdapter implements contract.WriteOnlyAdapter<TextTemplate> {
  constructor(
    private readonly linkUrl: string,
    private readonly api: KakaoApi,
  ) {}

  /** The destination is the user, so a new token is the same place, and another account is not. */
  async check({ signal }: contract.Call): Promise<contract.CheckResult> {
    try {
      const { id } = tokenInfo.parse(await this.api.call('/v1/user/access_token_info', { signal }));
      return { destination: { id: `kakaotalk:${id}`, label: 'your own chat' }, problems: [] };
    } catch (error) {
      if (error instanceof Refusal) {
        return { problems: [error.problem] };
      }
      throw error;
    }
  }

  preview(log: contract.WorkLog): contract.Item<TextTemplate>[] {
    return [previewMessage(log, this.linkUrl)];
  }

  async publish(call: contract.PublishCall<TextTemplate>): Promise<contract.Outcome> {
    const body = new URLSearchParams({ template_object: JSON.stringify(call.item.payload) });
    const request = { method: 'POST', body, signal: call.signal };
    try {
      sent.parse(await this.api.call('/v2/api/talk/memo/default/send', request));
      return { outcome: 'delivered', remoteId: call.marker };
    } catch (error) {
      if (error instanceof Refusal) {
        return { outcome: 'refused', problem: error.problem };
      }
      // DevLog takes a throw as unknown, and asks the person whether the message came.
      throw error;
    }
  }
}
