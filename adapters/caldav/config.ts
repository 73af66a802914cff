import * as z from 'zod';
import { addressSchema } from './address.js';

export const usernameSchema = z
  .string()
  .trim()
  .min(1)
  .max(320)
  .regex(/^[^:]*$/, 'cannot hold a colon; the password belongs in CALDAV_PASSWORD');

export const configSchema = z.strictObject({
  calendarUrl: addressSchema,
  username: usernameSchema,
  title: z.string().trim().min(1).max(200).optional(),
});

export type CalDavConfig = z.infer<typeof configSchema>;
