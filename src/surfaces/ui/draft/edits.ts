import type { Draft } from '../tools.js';

export type Item = Omit<Draft['workItems'][number], 'verificationStatus'>;

/** A new one has no id until it is saved. */
export interface NextAction {
  readonly id?: string;
  readonly text: string;
  readonly repositoryId?: string;
}

export interface Content {
  readonly summary: string;
  readonly workItems: Item[];
  readonly nextActions: NextAction[];
}

/** Only the parts that were touched, so that someone else's change to another part survives. */
export interface Edits {
  readonly baseVersion: number;
  readonly changes: Partial<Content>;
}

/** Undefined once everything has been put back as it was. */
export function withChanges(
  edits: Edits | undefined,
  draft: Draft,
  added: Partial<Content>,
): Edits | undefined {
  const differing = Object.entries({ ...edits?.changes, ...added }).filter(
    ([part, value]) => JSON.stringify(value) !== JSON.stringify(draft[part as keyof Content]),
  );
  const baseVersion = edits?.baseVersion ?? draft.version;
  return differing.length > 0 ? { baseVersion, changes: Object.fromEntries(differing) } : undefined;
}

/** A next action that was opened and left blank is not worth a refusal. */
export function toSend({ nextActions, ...changes }: Partial<Content>): Partial<Content> {
  const written = nextActions?.filter(({ text }) => text.trim() !== '');
  return written ? { ...changes, nextActions: written } : changes;
}

export function without<Member>(members: readonly Member[], index: number): Member[] {
  return members.toSpliced(index, 1);
}
