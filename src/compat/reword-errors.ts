import { DevLogError, type ErrorDetails, toDevLogError } from '../platform/errors.js';

/** By DevLog's code: what a predecessor's callers would look for in that failure. */
export type Rewordings = Readonly<
  Record<string, { code?: string; opening?: string; fix?: (own: string) => string }>
>;

export async function rewordErrors<Result>(
  work: Promise<Result>,
  rewordings: Rewordings,
): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw DevLogError.from(reword(toDevLogError(error), rewordings), error);
  }
}

function reword(error: ErrorDetails, rewordings: Rewordings): ErrorDetails {
  const { code = error.code, opening, fix } = rewordings[error.code] ?? {};
  const message = opening === undefined ? error.message : `${opening}. ${error.message}`;
  return { code, message, fix: fix?.(error.fix) ?? error.fix };
}
