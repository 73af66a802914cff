import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { cleanEnvironment, compare, timed } from './measure.mjs';

const CLIENT = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'bench', version: '1' },
};

/** From starting `devlog mcp`, through the handshake, to the answer to `tools/list`. */
export async function startUp({ program, scratch }) {
  const env = cleanEnvironment({ DEVLOG_HOME: scratch });

  async function subject() {
    let server;
    const elapsed = await timed(async () => {
      server = spawn(process.execPath, [program, 'mcp'], {
        env,
        stdio: ['pipe', 'pipe', 'inherit'],
      });
      const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
      const send = (message) =>
        server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
      send({ id: 1, method: 'initialize', params: CLIENT });
      await answers.next();
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list' });
      if (!(JSON.parse((await answers.next()).value).result?.tools.length > 0)) {
        throw new Error('The server listed no tools.');
      }
    });
    server.stdin.end();
    await once(server, 'exit');
    return elapsed;
  }

  const baseline = () => timed(() => execFileSync(process.execPath, ['-e', '0'], { env }));
  return [
    await compare({
      name: 'Start to tools/list, against node -e 0',
      target: 5,
      pairs: 31,
      subject,
      baseline,
    }),
  ];
}
