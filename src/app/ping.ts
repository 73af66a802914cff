import * as z from 'zod';
import { defineOperation } from '../kernel/operation.js';
import { Clock } from '../platform/clock.js';

export const ping = defineOperation({
  name: 'ping',
  toolset: 'journal',
  surfaces: ['mcp', 'cli'],
  effect: 'read',
  summary: 'Check that DevLog is running.',
  input: z.strictObject({}),
  output: z.object({ message: z.literal('pong') }),
  service: Clock,
  run: () => Promise.resolve({ message: 'pong' as const }),
  render: ({ message }) => message,
  textIsComplete: true,
});
