import * as clack from '@clack/prompts';
import { toDevLogError } from '../../../platform/errors.js';
import { printable, singleLine } from '../../../platform/text.js';
import { ON_STDERR, unlessCancelled } from '../terminal.js';

export interface Choice<Value extends string> {
  readonly value: Value;
  readonly label: string;
}

/** Enter alone gives the fallback. */
export async function askText(message: string, fallback = ''): Promise<string> {
  const question = { message, placeholder: singleLine(fallback), defaultValue: fallback };
  return unlessCancelled(await clack.text({ ...question, ...ON_STDERR })).trim() || fallback;
}

export async function askSecret(message: string): Promise<string> {
  // Enter alone leaves clack's answer undefined, whatever its type says.
  const answer: unknown = unlessCancelled(await clack.password({ message, ...ON_STDERR }));
  return typeof answer === 'string' ? answer.trim() : '';
}

export async function askYesOrNo(message: string, initialValue = false): Promise<boolean> {
  const question = { message: printable(message), initialValue };
  return unlessCancelled(await clack.confirm({ ...question, ...ON_STDERR }));
}

export async function askSeveral<Value extends string>(
  message: string,
  choices: readonly Choice<Value>[],
  initialValues: Value[] = [],
): Promise<Value[]> {
  const options = choices.map(({ value, label }) => ({ value, label: singleLine(label) }));
  const question = { message, options, initialValues, required: false, maxItems: 12 };
  const answer = unlessCancelled(await clack.multiselect<string>({ ...question, ...ON_STDERR }));
  return choices.map(({ value }) => value).filter((value) => answer.includes(value));
}

export function say(kind: 'success' | 'info' | 'warn' | 'error', text: string): void {
  clack.log[kind](printable(text), ON_STDERR);
}

/** A step that fails is reported, and the guide goes on. Only Ctrl+C ends it. */
export async function attempt(step: () => Promise<unknown>): Promise<boolean> {
  try {
    await step();
    return true;
  } catch (error) {
    const { code, message, fix } = toDevLogError(error);
    if (code === 'CANCELLED') {
      throw error;
    }
    say('error', `${message}\nFix: ${fix}`);
    return false;
  }
}
