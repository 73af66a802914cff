import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { CatalogEntry } from '../../app/tool-catalog.js';
import type { Program } from '../program.js';
import type { Calls } from './calls.js';
import { createServer } from './server.js';

/** Serves until stdin closes, and answers with the exit code. */
export async function serveOnStdio(program: Program, toolsets?: string): Promise<number> {
  const catalog = JSON.parse(
    readFileSync(join(program.directory, 'tools.json'), 'utf8'),
  ) as CatalogEntry[];
  const known = [...new Set(catalog.map((entry) => entry.toolset))];
  const wanted = toolsets?.split(',').map((name) => name.trim().toLowerCase()) ?? known;
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    process.stderr.write(
      `devlog: There is no toolset "${unknown}". Choose from: ${known.join(', ')}.\n`,
    );
    return 2;
  }
  const tools = catalog.filter(({ toolset }) => wanted.includes(toolset)).map(({ tool }) => tool);

  // The kernel is most of the start-up time, and listing tools needs none of it.
  let loading: Promise<Calls> | undefined;
  const calls = (): Promise<Calls> => {
    loading ??= import('./calls.js').then(
      (module) =>
        new module.Calls(
          program,
          tools.map(({ name }) => name),
        ),
    );
    return loading;
  };
  const closed = new Promise((resolve) =>
    process.stdin.once('end', resolve).once('close', resolve),
  );
  serveStdio(() => createServer(program.version, tools, calls), {
    transport: new StdioServerTransport(process.stdin, program.stdout),
    onerror: (error) => process.stderr.write(`devlog: ${error.message}\n`),
  });
  await closed;
  await (await loading)?.close();
  return 0;
}
