import * as z from 'zod';
import type { ErrorDetails } from '../../../platform/errors.js';
import { describeIssues } from '../../../platform/schema-issues.js';
import { readJsonBody } from '../body.js';
import { type Exchange, Refusal } from '../route.js';

export const callSchema = z.strictObject({
  tool: z.string(),
  input: z.record(z.string(), z.unknown()).default({}),
});

export const answerSchema = z.strictObject({ id: z.string(), agreed: z.boolean() });

export interface PageQuestion {
  readonly id: string;
  readonly message: string;
}

export type Outcome = { readonly ok: true } | ({ readonly ok: false } & ErrorDetails);

/** The answer to a call is lines of JSON, of which the last is its outcome. */
export type CallLine =
  { readonly progress: string } | { readonly question: PageQuestion } | Outcome;

export async function readMessage<Schema extends z.ZodType>(
  { request }: Exchange,
  schema: Schema,
): Promise<z.output<Schema>> {
  const { data, error } = schema.safeParse(await readJsonBody(request));
  if (error) {
    throw new Refusal(400, 'INVALID_INPUT', describeIssues(error.issues), 'Reload the page.');
  }
  return data;
}
