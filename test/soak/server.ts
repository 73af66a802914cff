import { once } from 'node:events';
import { answering, codeIn, rawServer } from '../support/raw-mcp.js';
import type { World } from '../support/world.js';

const LONGEST_CALL_MS = 120_000;

export class ServerDied extends Error {}

/** A `devlog mcp` process, and a person who says yes to whatever it asks. */
export class Server {
  wasKilled = false;
  private readonly raw: ReturnType<typeof rawServer>;
  private readonly ended: Promise<undefined>;

  constructor(world: World) {
    this.raw = rawServer(world);
    this.raw.child.stdin.on('error', () => undefined);
    // "close" comes after the last of its output, so an answer that was written is never missed.
    this.ended = once(this.raw.child, 'close').then(() => undefined);
  }

  kill() {
    this.wasKilled = true;
    this.raw.child.kill('SIGKILL');
  }

  async stop() {
    this.raw.child.stdin.end();
    await this.ended;
  }

  /** The tool's result, whether `ok` or not. */
  async call(name: string, input: object = {}, more = {}) {
    let result = await this.request(name, input, more);
    if (result.inputRequests) {
      result = await this.request(name, input, answering(result.requestState, codeIn(result)));
    }
    return result.structuredContent;
  }

  /** For a call that has no reason to fail. */
  async must(name: string, input: object = {}) {
    const result = await this.call(name, input);
    if (!result.ok) {
      throw new Error(`${name} failed with ${result.code}: ${result.message}`);
    }
    return result;
  }

  private async request(name: string, input: object, more = {}) {
    const { child, output, call } = this.raw;
    const timer = setTimeout(() => child.kill('SIGTERM'), LONGEST_CALL_MS);
    const result = await Promise.race([call(name, input, more), this.ended]);
    clearTimeout(timer);
    output.lines.length = 0;
    if (result === undefined) {
      const end = child.signalCode === 'SIGTERM' ? 'hung' : 'ended';
      const reason = /FATAL ERROR.*/.exec(output.stderr)?.[0] ?? output.stderr.slice(-300);
      throw new ServerDied(`The server ${end} during ${name}. ${reason}`);
    }
    return result;
  }
}
