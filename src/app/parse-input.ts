import type * as z from 'zod';
import { DevLogError } from '../platform/errors.js';
import { describeIssues, explainIssue } from '../platform/schema-issues.js';

const SENT_AS_TEXT = new Set(['number', 'int', 'boolean', 'array', 'object']);

/** Accepts what hosts really send: null for an argument left out, and JSON inside a string. */
export function parseInput<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw invalid('The arguments must be a JSON object.');
  }
  const given = Object.fromEntries(
    Object.entries(input).filter(
      ([name, value]) => value !== null || !Object.hasOwn(schema.shape, name),
    ),
  );
  let result = schema.safeParse(given, { error: explainIssue });
  const quoted = result.error?.issues.flatMap(quotedArgument) ?? [];
  if (quoted.length > 0) {
    const unquoted = Object.fromEntries(quoted.map((name) => [name, unquote(given[name])]));
    result = schema.safeParse({ ...given, ...unquoted }, { error: explainIssue });
  }
  if (!result.success) {
    throw invalid(describeIssues(result.error.issues));
  }
  return result.data;
}

function quotedArgument(issue: z.core.$ZodIssue): string[] {
  const wantsOtherType = issue.code === 'invalid_type' && SENT_AS_TEXT.has(issue.expected);
  return wantsOtherType && issue.path.length === 1 ? [String(issue.path[0])] : [];
}

function unquote(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    // The second parse then says which type was wanted.
    return value;
  }
}

function invalid(message: string): DevLogError {
  return new DevLogError(
    'INVALID_INPUT',
    message,
    'Correct that and try again. Nothing was changed.',
  );
}
