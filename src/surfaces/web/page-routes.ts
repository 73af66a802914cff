import type { Dispatcher } from '../../app/dispatcher.js';
import type { Program } from '../program.js';
import type { Page } from './page/page.js';
import type { Route } from './route.js';

const METHODS = {
  '/': ['GET', 'HEAD'],
  '/page.js': ['GET', 'HEAD'],
  '/page.css': ['GET', 'HEAD'],
  '/api/enter': ['POST'],
  '/api/call': ['POST'],
  '/api/answer': ['POST'],
} as const;

export type PagePath = keyof typeof METHODS;

export interface PageRoutes {
  readonly routes: readonly Route[];
  close(): Promise<void>;
}

/** Most servers never show the page, so its code is loaded by the first request for it. */
export function pageRoutes(program: Program, dispatcher: Dispatcher, key: string): PageRoutes {
  let loading: Promise<Page> | undefined;
  function load(): Promise<Page> {
    loading ??= import('./page/page.js').then(({ openPage }) => openPage(program, dispatcher, key));
    return loading;
  }
  return {
    routes: (Object.keys(METHODS) as PagePath[]).map((path) => ({
      path,
      methods: METHODS[path],
      admit: async (exchange) => (await load()).routes[path].admit(exchange),
      handle: async (exchange) => (await load()).routes[path].handle(exchange),
    })),
    async close() {
      const page = await loading?.catch(() => undefined);
      await page?.close();
    },
  };
}
