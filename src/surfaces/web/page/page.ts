import type { Dispatcher } from '../../../app/dispatcher.js';
import type { Program } from '../../program.js';
import type { PagePath } from '../page-routes.js';
import type { Route } from '../route.js';
import { PageAccess } from './access.js';
import { sendAsset } from './assets.js';
import { PageCalls } from './page-calls.js';
import { Questions } from './questions.js';

type Handler = Pick<Route, 'admit' | 'handle'>;

export interface Page {
  readonly routes: Readonly<Record<PagePath, Handler>>;
  /** Answers every open question with no, and lets the calls that are under way finish. */
  close(): Promise<void>;
}

export function openPage(program: Program, dispatcher: Dispatcher, key: string): Page {
  const access = new PageAccess(key);
  const questions = new Questions();
  const calls = new PageCalls(dispatcher, questions);
  // These files are the same for everyone, and a browser cannot send a token when it navigates.
  const asset = (name: string, type: string): Handler => ({
    admit: () => undefined,
    handle: ({ response }) => sendAsset(response, program, name, type),
  });
  const admit: Route['admit'] = (exchange) => access.assertToken(exchange);
  return {
    routes: {
      '/': asset('page.html', 'text/html'),
      '/page.js': asset('page.js', 'text/javascript'),
      '/page.css': asset('page.css', 'text/css'),
      '/api/enter': {
        admit: (exchange) => access.useTicket(exchange),
        handle: (exchange) => access.sendToken(exchange),
      },
      '/api/call': { admit, handle: (exchange) => calls.handle(exchange) },
      '/api/answer': { admit, handle: (exchange) => questions.answer(exchange) },
    },
    async close() {
      questions.declineAll();
      await calls.finish();
    },
  };
}
