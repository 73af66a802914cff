import { type Host, ProblemError } from 'devlog-hub/contracts';
import * as z from 'zod';

/** It is certain that nothing was sent. Any other error leaves that in doubt. */
export class Refusal extends ProblemError {}

const TOKEN_FIX =
  "Set KAKAO_ACCESS_TOKEN, in the .env beside DevLog's config, to a new token. One lasts a few hours.";

const REFUSALS = new Map([
  [-2, { code: 'INVALID_MESSAGE', fix: 'Check "linkUrl" in the config.' }],
  [-10, { code: 'QUOTA_EXCEEDED', fix: "Publish again when the app's quota is renewed." }],
  [-401, { code: 'AUTHENTICATION_FAILED', fix: TOKEN_FIX }],
  [-402, { code: 'CONSENT_MISSING', fix: 'Log in again, and agree to talk_message.' }],
  [-501, { code: 'NOT_A_KAKAOTALK_USER', fix: 'Log in with an account that uses KakaoTalk.' }],
  [-532, { code: 'DAILY_LIMIT_REACHED', fix: 'Publish again tomorrow.' }],
]);

const errorAnswer = z.object({ code: z.number() });

/** One request a call, and no retry. */
export class KakaoApi {
  constructor(
    private readonly baseUrl: string,
    private readonly host: Host,
  ) {}

  async call(path: string, request: RequestInit): Promise<unknown> {
    const response = await this.send(new URL(path, this.baseUrl), request);
    const answer = await response.json().catch(() => undefined);
    if (!response.ok) {
      throw failure(response.status, errorAnswer.safeParse(answer).data?.code);
    }
    return answer;
  }

  private async send(url: URL, request: RequestInit): Promise<Response> {
    const token = this.host.secret('KAKAO_ACCESS_TOKEN');
    if (token === undefined) {
      throw new Refusal({ code: 'TOKEN_MISSING', message: 'Kakao needs a token.', fix: TOKEN_FIX });
    }
    const headers = { authorization: `Bearer ${token}` };
    try {
      return await fetch(url, { ...request, headers, redirect: 'error' });
    } catch (cause) {
      const message = `${url.host} did not answer.`;
      throw new ProblemError(
        { code: 'UNREACHABLE', message, fix: 'Check the network.' },
        { cause },
      );
    }
  }
}

/** Only numbers are passed on, since the text of an error may quote the token. */
function failure(status: number, code = 0): ProblemError {
  const refusal = status < 500 ? REFUSALS.get(code) : undefined;
  const message = `Kakao answered with HTTP ${status}${code === 0 ? '' : ` and error ${code}`}.`;
  return refusal
    ? new Refusal({ ...refusal, message })
    : new ProblemError({ code: 'KAKAO_FAILED', message, fix: 'Try again later.' });
}
