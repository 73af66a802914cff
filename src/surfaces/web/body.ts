import type { IncomingMessage } from 'node:http';
import { isJsonContentType } from '@modelcontextprotocol/server';
import { Refusal } from './route.js';

const MAXIMUM_MEBIBYTES = 10;

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  if (!isJsonContentType(request.headers['content-type'])) {
    const fix = 'Send it with "Content-Type: application/json".';
    throw new Refusal(415, 'INVALID_INPUT', 'The body is not marked as JSON.', fix);
  }
  const bytes = await readBytes(request);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    const fix = 'Send one JSON-RPC message in UTF-8.';
    throw new Refusal(400, 'INVALID_INPUT', 'The body is not valid JSON.', fix);
  }
}

async function readBytes(request: IncomingMessage): Promise<Buffer> {
  assertWithinLimit(Number(request.headers['content-length'] ?? 0));
  const chunks: Buffer[] = [];
  let size = 0;
  // Destroying the request would also drop the connection that the refusal has to go out on.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    assertWithinLimit(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function assertWithinLimit(size: number): void {
  if (size > MAXIMUM_MEBIBYTES * 2 ** 20) {
    const message = `The request is over the limit of ${MAXIMUM_MEBIBYTES} MiB.`;
    throw new Refusal(413, 'LIMIT_EXCEEDED', message, 'Send less.');
  }
}
