// The other end of thread.ts. The build makes this a file of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { Environment } from '../../../platform/environment.js';
import { toDevLogError } from '../../../platform/errors.js';
import { Git } from '../../../platform/git/git.js';
import { ObjectReader } from '../git/object-reader.js';
import { examinerOnThisThread } from './examiner.js';
import type { Reply, Request, ThreadData } from './thread-protocol.js';

const { environment, tree } = workerData as ThreadData;
const git = new Git(new Environment(...environment));
const examiner = examinerOnThisThread(new ObjectReader(git, tree, new AbortController().signal));

async function answer({ number, job }: Request): Promise<Reply> {
  try {
    const result = await ('changes' in job
      ? examiner.head(job.changes)
      : examiner.commits(job.commits));
    return { number, result };
  } catch (error) {
    return { error: toDevLogError(error).details };
  }
}

// In turn. Jobs that ran together would end together, and leave nothing to be saved until then.
let turn = Promise.resolve();
parentPort?.on('message', (request: Request) => {
  turn = turn.then(async () => parentPort?.postMessage(await answer(request)));
});
