import type { FakeHandler } from 'devlog-hub/contracts/testing';
import * as z from 'zod';

export const TOKEN = 'made-up-kakao-token';

const SEND = '/v2/api/talk/memo/default/send';

const textTemplate = z.object({
  object_type: z.literal('text'),
  text: z.string().min(1),
  link: z.object({ web_url: z.url(), mobile_web_url: z.url() }),
});

/** A fake of two Kakao endpoints, written from their documentation and not from their answers. */
export class FakeKakao implements FakeHandler {
  /** As the chat shows them. */
  readonly messages: string[] = [];

  isWrite({ method }: Request): boolean {
    return method === 'POST';
  }

  async answer(request: Request): Promise<Response> {
    if (request.headers.get('authorization') !== `Bearer ${TOKEN}`) {
      return Response.json({ code: -401, msg: 'The token is not known.' }, { status: 401 });
    }
    switch (`${request.method} ${new URL(request.url).pathname}`) {
      case 'GET /v1/user/access_token_info':
        return Response.json({ id: 1234567890, expires_in: 21_599, app_id: 1 });
      case `POST ${SEND}`:
        return this.send(new URLSearchParams(await request.text()));
      default:
        return new Response('Not Found', { status: 404 });
    }
  }

  private send(form: URLSearchParams): Response {
    const { data } = textTemplate.safeParse(JSON.parse(form.get('template_object') ?? 'null'));
    if (data === undefined) {
      return Response.json({ code: -2, msg: 'The template is not valid.' }, { status: 400 });
    }
    this.messages.push(data.text.slice(0, 200));
    return Response.json({ result_code: 0 });
  }
}
