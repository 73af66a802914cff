import { type AdapterDefinition, CONTRACT_VERSION, isSecureAddress } from 'devlog-hub/contracts';
import * as z from 'zod';
import type { Message } from './message.js';
import { SlackAdapter } from './slack-adapter.js';
import { SlackApi } from './slack-api.js';

const configSchema = z.strictObject({
  channel: z
    .string()
    .trim()
    .regex(/^[CGD][A-Z\d]+$/, "Use the channel's ID, such as C0123456789, and not its name"),
  baseUrl: z
    .string()
    .refine(isSecureAddress, 'Use https (or http on loopback), with no credentials or query')
    .default('https://slack.com'),
});

const definition: AdapterDefinition<z.infer<typeof configSchema>, Message> = {
  contractVersion: CONTRACT_VERSION,
  name: 'slack',
  configSchema,
  // A post has no idempotency key, so sending it twice makes two messages.
  capabilities: { access: 'readable', repeatedCreate: 'duplicates', amends: 'in-place' },
  create: ({ channel, baseUrl }, host) => new SlackAdapter(channel, new SlackApi(baseUrl, host)),
};

export default definition;
