import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cleanEnvironment, median } from './measure.mjs';

const LIMIT_MEBIBYTES = 90;
const RUNS = 5;
/** Too short for V8 to give memory back, so this is the figure straight after work. */
const IDLE_MS = 1000;

/** Resident memory of a server whose client has listed the tools, written a note and read the day. */
export async function idleServer({ program, scratch }) {
  const results = [];
  for (const [transport, start] of Object.entries({ stdio: onStdio, HTTP: onHttp })) {
    const samples = [];
    for (let run = 0; run < RUNS; run += 1) {
      const home = join(scratch, `${transport}-${run}`);
      const env = cleanEnvironment({ HOME: scratch, DEVLOG_HOME: home });
      samples.push(await measure(await start(program, { env, cwd: scratch })));
    }
    const subject = median(samples);
    results.push({
      name: `Idle server on ${transport}, against the limit`,
      target: 1,
      ratio: subject / LIMIT_MEBIBYTES,
      unit: 'MiB',
      subject,
      baseline: LIMIT_MEBIBYTES,
    });
  }
  return results;
}

function onStdio(program, place) {
  const command = { command: process.execPath, args: [program, 'mcp'] };
  const transport = new StdioClientTransport({ ...command, ...place });
  return { transport, pid: () => transport.pid, stop() {} };
}

async function onHttp(program, place) {
  const words = [program, 'serve', '--port', '0', '--json'];
  const server = spawn(process.execPath, words, { ...place, stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(createInterface({ input: server.stdout }), 'line');
  const { mcpUrl, token } = JSON.parse(line);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return {
    transport: new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }),
    pid: () => server.pid,
    async stop() {
      server.kill();
      await once(server, 'exit');
    },
  };
}

async function measure({ transport, pid, stop }) {
  const client = new Client({ name: 'bench', version: '1' });
  try {
    await client.connect(transport);
    await client.listTools();
    await call(client, 'add_note', { text: 'Measured the server' });
    await call(client, 'get_daily_activity', {});
    await sleep(IDLE_MS);
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid())])) / 1024;
  } finally {
    await client.close();
    await stop();
  }
}

async function call(client, name, input) {
  const { isError, content } = await client.callTool({ name, arguments: input });
  if (isError) {
    throw new Error(`${name} failed: ${content[0].text}`);
  }
}
