import { recall, remember } from '../browser-storage.js';
import { CallError, type Problem } from '../call.js';

const TOKEN_KEY = 'devlog:token';

export const UNREACHABLE = {
  code: 'UNREACHABLE',
  message: 'DevLog is not answering.',
  fix: 'Run `devlog ui` in a terminal. What you have typed is kept in this tab.',
};

export function hasToken(): boolean {
  return recall('localStorage', TOKEN_KEY) !== undefined;
}

export async function enter(ticket: string): Promise<void> {
  const response = await post('/api/enter', {}, { token: ticket });
  const { token } = (await response.json()) as { token: string };
  remember('localStorage', TOKEN_KEY, token);
}

/** The token is read for each request, so a tab from before a restart works once another is let in. */
export async function post(
  path: string,
  body: object,
  {
    signal,
    token = recall('localStorage', TOKEN_KEY),
  }: { signal?: AbortSignal; token?: string } = {},
): Promise<Response> {
  const headers = { authorization: `Bearer ${token ?? ''}`, 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body: JSON.stringify(body), signal };
  const response = await fetch(path, request).catch(() => {
    throw new CallError(UNREACHABLE);
  });
  if (!response.ok) {
    throw new CallError((await response.json().catch(() => UNREACHABLE)) as Problem);
  }
  return response;
}
