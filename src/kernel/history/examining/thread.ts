import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Environment } from '../../../platform/environment.js';
import { DevLogError } from '../../../platform/errors.js';
import type { ObjectReader } from '../git/object-reader.js';
import type { Examiner } from './examiner.js';
import type { Job, Reply, Request, ThreadData } from './thread-protocol.js';

/** Most of what the thread allocates is dropped at once, and V8 would let it pile up. */
const YOUNG_HEAP_MEBIBYTES = 24;

interface Waiting {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Reads content on a second core, while this thread lists commits, saves them and answers others. */
export function examinerOnOwnThread(environment: Environment, reader: ObjectReader): Examiner {
  const { variables, workingDirectory, programDirectory } = environment;
  const workerData: ThreadData = {
    environment: [{ ...variables }, workingDirectory, programDirectory],
    tree: reader.tree,
  };
  const worker = new Worker(join(programDirectory, 'history-thread.cjs'), {
    workerData,

    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEBIBYTES },
  });
  const waiting = new Map<number, Waiting>();
  let failure: unknown;
  let jobCount = 0;

  /** The thread's git loses its pipe, and so ends at its next write. */
  function stop(reason: unknown): void {
    failure ??= reason;
    waiting.forEach((job) => job.reject(failure));
    waiting.clear();
    reader.signal.removeEventListener('abort', cancel);
    void worker.terminate();
  }
  function cancel(): void {
    stop(reader.signal.reason);
  }
  function ask<Result>(job: Job): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      reader.signal.throwIfAborted();
      if (failure !== undefined) {
        throw failure as Error;
      }
      jobCount += 1;
      waiting.set(jobCount, { resolve, reject });
      worker.postMessage({ number: jobCount, job } satisfies Request);
    });
  }

  reader.signal.addEventListener('abort', cancel);
  worker.on('error', stop);
  worker.on('message', (reply: Reply) => {
    if ('error' in reply) {
      stop(DevLogError.from(reply.error));
    } else {
      waiting.get(reply.number)?.resolve(reply.result);
      waiting.delete(reply.number);
    }
  });
  return {
    head: (changes) => ask({ changes }),
    commits: (commits) => ask({ commits }),
    close: () => stop(new Error('The history thread was asked for more after it was closed.')),
  };
}
