import { useState } from 'preact/hooks';
import { recall, remember } from '../browser-storage.js';
import type { Draft } from '../tools.js';
import { unsavedKey } from '../unsaved.js';
import { type Content, type Edits, withChanges } from './edits.js';

export interface Editing {
  readonly edits: Edits | undefined;
  /** The draft, with the edits laid over it. */
  readonly content: Content;
  readonly change: (changes: Partial<Content>) => void;
  readonly discard: () => void;
  /** Keeps only what was typed while `sent` was being saved. */
  readonly settle: (sent: Edits, saved: Draft) => void;
}

/** Unsaved edits outlast a reload, and a visit to another day or view. */
export function useEdits(draft: Draft): Editing {
  const key = unsavedKey(draft.workDate, draft.draftId);
  const [edits, setEdits] = useState(() => recallEdits(key));

  function update(next: (current: Edits | undefined) => Edits | undefined): void {
    const updated = next(recallEdits(key));
    remember('sessionStorage', key, updated && JSON.stringify(updated));
    setEdits(updated);
  }
  return {
    edits,
    content: { ...draft, ...edits?.changes },
    change: (changes) => update((current) => withChanges(current, draft, changes)),
    discard: () => update(() => undefined),
    settle: (sent, saved) =>
      update((current) =>
        JSON.stringify(current) === JSON.stringify(sent)
          ? undefined
          : withChanges(undefined, saved, current?.changes ?? {}),
      ),
  };
}

function recallEdits(key: string): Edits | undefined {
  const text = recall('sessionStorage', key);
  return text === undefined ? undefined : (JSON.parse(text) as Edits);
}
