import { Finding } from './finding.js';

export const DEFAULT_TIME_LIMIT_MS = 10_000;

/** A promise that never settles is then a failure with a name, and not a run that hangs. */
export async function withinLimit<Result>(
  name: string,
  milliseconds: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const overdue = new Finding(
    `${name} had not finished after ${milliseconds} ms.`,
    'Settle every promise, and pass `signal` to every request. A slow fake can set `timeLimitMs`.',
  );
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(reject, milliseconds, overdue);
  });
  try {
    return await Promise.race([work(), limit]);
  } finally {
    clearTimeout(timer);
  }
}
