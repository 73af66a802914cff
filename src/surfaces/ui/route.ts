export const VIEWS = ['day', 'calendar', 'work', 'history'] as const;

export type View = (typeof VIEWS)[number];

export interface Route {
  readonly view: View;
  /** A date, or a year. */
  readonly argument?: string;
  readonly query: URLSearchParams;
}

export function linkTo(view: View, argument?: string | number): string {
  return argument === undefined ? `#/${view}` : `#/${view}/${argument}`;
}

export function currentRoute(): Route {
  const [path = '', query] = location.hash.split('?');
  const [, name, argument] = path.split('/');
  const view = VIEWS.find((each) => each === name) ?? 'day';
  return { view, argument: argument || undefined, query: new URLSearchParams(query) };
}
