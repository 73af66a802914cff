import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Variables } from '../environment.js';
import { DevLogError, hasCode } from '../errors.js';
import { LOOPBACK } from './protocol.js';

const FIRST_PORT = 3741;
const PORTS_SCANNED = 11;
const LAST_PORT = 65_535;

export function parsePort(text: string, source: string): number {
  if (!/^\d{1,5}$/.test(text.trim()) || Number(text) > LAST_PORT) {
    const fix = `Give a number up to ${LAST_PORT}, or 0 for any free port.`;
    throw new DevLogError('INVALID_INPUT', `${source} is not a port number.`, fix);
  }
  return Number(text);
}

export function usualPorts({ DEVLOG_PORT }: Variables): number[] {
  const first = DEVLOG_PORT ? parsePort(DEVLOG_PORT, 'DEVLOG_PORT') : FIRST_PORT;
  const length = first === 0 ? 1 : Math.min(PORTS_SCANNED, LAST_PORT - first + 1);
  return Array.from({ length }, (_, index) => first + index);
}

export async function listenOnFirstFree(
  server: Server,
  ports: number[],
  onTaken: (port: number) => Promise<void>,
): Promise<number> {
  const distinct = [...new Set(ports)];
  for (const port of distinct) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      if (!hasCode(error, 'EADDRINUSE', 'EACCES')) {
        throw error;
      }
      await onTaken(port);
    }
  }
  const subject = distinct.length === 1 ? 'Port' : 'Each of the ports';
  throw new DevLogError(
    'PORT_UNAVAILABLE',
    `${subject} ${distinct.join(', ')} is in use or not allowed.`,
    'Choose another with --port, or end the program that has it.',
  );
}
