import { execFile, type ExecFileException } from 'node:child_process';
import type * as z from 'zod';
import type { Host } from '../../contracts/index.js';
import { builtBridge } from './build.js';
import { CalendarError, DoubtfulWrite, isProblemCode } from './problems.js';
import { type BridgeRequest, failureSchema, PROTOCOL_VERSION } from './protocol.js';

interface Exit {
  readonly error: ExecFileException | null;
  readonly started: boolean;
  readonly output: string;
}

const MAXIMUM_REPLY_BYTES = 32 * 2 ** 20;

/** Starts the Swift program once for each request. */
export class Bridge {
  private constructor(private readonly program: string) {}

  static async open(host: Host, path: string | undefined, signal: AbortSignal): Promise<Bridge> {
    if (path !== undefined) {
      return new Bridge(host.resolvePath(path));
    }
    return new Bridge(await builtBridge(host.dataDirectory, signal));
  }

  async ask<Reply>(
    request: BridgeRequest,
    schema: z.ZodType<Reply>,
    signal: AbortSignal,
  ): Promise<Reply> {
    if (signal.aborted) {
      throw new CalendarError('TIMED_OUT');
    }
    const exit = await this.run(request, signal);
    const reply = parseJson(exit.output);
    const success = schema.safeParse(reply);
    if (!success.success) {
      throw reportedFailure(reply) ?? processFailure(request, exit, signal);
    }
    return success.data;
  }

  private run(request: BridgeRequest, signal: AbortSignal): Promise<Exit> {
    const options = { signal, maxBuffer: MAXIMUM_REPLY_BYTES };
    return new Promise((resolve) => {
      const child = execFile(this.program, [], options, (error, output) => {
        resolve({ error, output, started: child.pid !== undefined });
      });
      // A bridge that dies before reading breaks the pipe. Its exit is what gets reported.
      child.stdin?.on('error', () => undefined);
      child.stdin?.end(JSON.stringify({ version: PROTOCOL_VERSION, ...request }));
    });
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function reportedFailure(reply: unknown): CalendarError | undefined {
  const failure = failureSchema.safeParse(reply).data;
  if (failure === undefined || !isProblemCode(failure.code)) {
    return undefined;
  }
  const { code, message } = failure;
  // EventKit does not promise that a failed commit left nothing behind.
  if (code === 'EVENTKIT_SAVE_FAILED') {
    return new DoubtfulWrite(code, message);
  }
  const saysMore = code === 'EVENTKIT_READ_FAILED' || code === 'BRIDGE_PROTOCOL_ERROR';
  return new CalendarError(code, saysMore ? message : '');
}

function processFailure(request: BridgeRequest, exit: Exit, signal: AbortSignal): CalendarError {
  const { error, started } = exit;
  if (!started) {
    return new CalendarError('BRIDGE_NOT_BUILT', error?.message);
  }
  const isWrite = request.action === 'create' || request.action === 'update';
  const Failure = isWrite ? DoubtfulWrite : CalendarError;
  if (signal.aborted) {
    return new Failure('TIMED_OUT');
  }
  const ending = error?.signal ?? error?.code ?? 0;
  return new Failure('BRIDGE_PROTOCOL_ERROR', `It ended with status ${ending} and no valid reply.`);
}
