import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterTest } from './temporary.js';
import { PROGRAM, type World } from './world.js';

/** Speaks the 2026 protocol by hand, to send what no real client would and see every byte back. */
export function rawServer(world: World) {
  const child = spawn(process.execPath, [PROGRAM, 'mcp'], { cwd: world.root, env: world.env });
  afterTest(() => child.kill('SIGKILL'));
  const output = { lines: [], stderr: '' };
  child.stderr.on('data', (text) => (output.stderr += text));
  const lines = createInterface({ input: child.stdout }).on('line', (line) =>
    output.lines.push(line),
  );
  const envelope = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': { name: 'raw', version: '1' },
    'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
  };
  let id = 0;

  async function call(name: string, input: object, more = {}) {
    id += 1;
    const params = { name, arguments: input, _meta: envelope, ...more };
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params })}\n`);
    const [line] = await once(lines, 'line');
    return JSON.parse(line).result;
  }
  return { child, output, call };
}

export function answering(requestState: string | undefined, content: object) {
  return { requestState, inputResponses: { consent: { action: 'accept', content } } };
}

export function codeIn({ inputRequests }) {
  return { confirmation: /\d+$/.exec(inputRequests.consent.params.message)[0] };
}
