import * as z from 'zod';
import { clip } from '../../platform/text.js';

const MAXIMUM_ITEMS = 500;

const message = z.string().transform((text) => clip(text, 2000));

export const problemAnswer = z.object({ code: z.string().min(1).max(100), message, fix: message });

const remoteId = z.string().min(1).max(2000);
const url = z.string().max(2000).optional();
const retryAfterMs = z.number().nonnegative().optional();

/** On an error that a read threw. */
export const waitAnswer = z.object({ retryAfterMs });

export const checkAnswer = z.object({
  destination: z.object({ id: z.string().min(1).max(2000), label: message }).optional(),
  problems: z.array(problemAnswer.extend({ onlyForKeys: z.string().optional() })).max(200),
});

export const previewAnswer = z
  .array(
    z.object({
      key: z.string().min(1).max(200),
      title: z.string(),
      body: z.string(),
      // As it will come back from the store, so that its hash is the same then.
      payload: z
        .unknown()
        .transform((payload): unknown => JSON.parse(JSON.stringify(payload ?? null))),
    }),
  )
  .min(1)
  .max(MAXIMUM_ITEMS)
  .refine((items) => new Set(items.map(({ key }) => key)).size === items.length, 'Keys repeat');

export const outcomeAnswer = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.literal('delivered'), remoteId, url }),
  z.object({ outcome: z.literal('refused'), problem: problemAnswer, retryAfterMs }),
  z.object({
    outcome: z.literal('unknown'),
    problem: problemAnswer,
    remoteId: remoteId.optional(),
    madeProgress: z.boolean().optional(),
    retryAfterMs,
  }),
]);

const sighting = z.object({
  state: z.enum(['present', 'incomplete', 'edited', 'moved']),
  remoteId,
  url,
  revision: z.string().max(200).optional(),
  imported: z.boolean().optional(),
});

export const statusAnswer = z.union([sighting, z.object({ state: z.literal('missing') })]);

export const reconcileAnswer = z.array(sighting).max(1000);
