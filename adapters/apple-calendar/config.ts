import * as z from 'zod';

export const configSchema = z.strictObject({
  /** Optional, so that `check` can say how to choose one. */
  calendarIdentifier: z.string().trim().min(1).max(500).optional(),
  title: z.string().trim().min(1).max(200).optional(),
  bridgePath: z.string().trim().min(1).max(4096).optional(),
});

export type AppleCalendarConfig = z.infer<typeof configSchema>;
