import type { Tool } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { toDevLogError } from '../../platform/errors.js';
import type { Program } from '../program.js';
import type { Calls } from './calls.js';
import { createServer } from './server.js';
import { chooseTools } from './toolsets.js';

/** Serves until stdin closes, and answers with the exit code. */
export async function serveOnStdio(program: Program, toolsets?: string): Promise<number> {
  let tools: Tool[];
  try {
    tools = chooseTools(program, toolsets);
  } catch (error) {
    const { code, message, fix } = toDevLogError(error);
    process.stderr.write(`devlog: ${message} ${fix}\n`);
    return code === 'INVALID_INPUT' ? 2 : 1;
  }

  const names = tools.map(({ name }) => name);
  // The kernel is most of the start-up time, and listing tools needs none of it.
  let loading: Promise<Calls> | undefined;
  const calls = (): Promise<Calls> => {
    loading ??= import('./calls.js').then((module) => new module.Calls(program, names));
    return loading;
  };
  const closed = new Promise((resolve) =>
    process.stdin.once('end', resolve).once('close', resolve),
  );
  serveStdio(() => createServer(program, tools, calls), {
    transport: new StdioServerTransport(process.stdin, program.stdout),
    onerror: (error) => process.stderr.write(`devlog: ${error.message}\n`),
  });
  await closed;
  await (await loading)?.close();
  return 0;
}
