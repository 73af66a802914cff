import * as clack from '@clack/prompts';
import type { Draft } from '../../kernel/drafts/draft.js';
import { ON_STDERR, showForReview, unlessCancelled } from './terminal.js';

export type ReviewChoice = 'publish' | 'edit' | 'tasks' | 'reject' | 'later';

/** One key answers, and only `y` publishes: a stray Enter must never do it. */
export async function askAboutDay(message: string, draft: Draft): Promise<ReviewChoice> {
  const isPending = draft.status === 'PENDING';
  const choices = [
    { value: 'y', choice: 'publish', label: isPending ? 'Approve and publish' : 'Publish' },
    { value: 'e', choice: 'edit', label: 'Edit it first' },
    {
      value: 't',
      choice: 'tasks',
      label: 'Choose next actions to become tasks',
      disabled: draft.nextActions.length === 0,
    },
    { value: 'n', choice: 'later', label: 'Not now' },
    { value: 'r', choice: 'reject', label: 'Reject the draft', disabled: !isPending },
  ] as const;
  const options = choices.filter((each) => !('disabled' in each && each.disabled));
  showForReview(message);
  const key = await clack.selectKey({ message: 'Publish this log?', options, ...ON_STDERR });
  return options.find((option) => option.value === key)?.choice ?? 'later';
}

export async function chooseTasks({ nextActions }: Draft, chosen: number[]): Promise<number[]> {
  const answer = await clack.multiselect({
    message: 'Which next actions become tasks, at targets that have tasks? (Space selects)',
    options: nextActions.map(({ text }, index) => ({ value: index, label: text })),
    initialValues: chosen,
    required: false,
    ...ON_STDERR,
  });
  return unlessCancelled(answer);
}
