import type { IncomingMessage } from 'node:http';

/** Node's own `buffer()` goes by way of a Blob, which is slow over thousands of small requests. */
export function bodyOf(message: IncomingMessage) {
  return new Promise<Buffer>((resolve, reject) => {
    const chunks = [];
    message.on('data', (chunk) => chunks.push(chunk));
    message.on('end', () => resolve(Buffer.concat(chunks)));
    message.on('error', reject);
  });
}
