import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ErrorDetails } from '../../platform/errors.js';
import type { Input, Output, Tool } from './tools.js';

export type Problem = ErrorDetails;

export interface CallOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (message: string) => void;
}

/** All that the interface knows of where it runs. A failure is thrown as a `CallError`. */
export type Call = <Name extends Tool>(
  tool: Name,
  input: Input<Name>,
  options?: CallOptions,
) => Promise<Output<Name>>;

export class CallError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** The user said no to the server's question, which is nothing to report back to them. */
export const DECLINED = 'DECLINED';

export const CallContext = createContext<Call>(() =>
  Promise.reject(new Error('The interface was given no way to reach DevLog.')),
);

export function useCall(): Call {
  return useContext(CallContext);
}

export function problemOf(error: unknown): Problem {
  if (error instanceof CallError) {
    return error.problem;
  }
  const message = error instanceof Error ? error.message : String(error);
  return { code: 'INTERNAL_ERROR', message, fix: 'Try again.' };
}

/** Both transports answer `{ok: true, …}` or `{ok: false, code, message, fix}`. */
export function unwrap(outcome: unknown): unknown {
  if ((outcome as { ok?: unknown } | undefined)?.ok !== true) {
    throw new CallError(outcome as Problem);
  }
  return outcome;
}
