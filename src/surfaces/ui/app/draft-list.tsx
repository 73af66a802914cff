import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { StatusBadge } from '../draft/draft-review.js';
import { shortDate } from '../format.js';
import { Button } from '../parts/button.js';
import { Icon } from '../parts/icon.js';
import type { Draft } from '../tools.js';

interface DraftListProps {
  readonly drafts: readonly Draft[];
  readonly hasMore: boolean;
  /** Shows the one that is chosen. */
  readonly children: (draftId: string) => VNode;
}

export function DraftList({ drafts, hasMore, children }: DraftListProps): VNode {
  const [chosenId, setChosenId] = useState<string>();
  if (chosenId !== undefined) {
    return (
      <>
        <div>
          <Button look="quiet" onClick={() => setChosenId(undefined)}>
            <Icon name="previous" /> All drafts
          </Button>
        </div>
        {children(chosenId)}
      </>
    );
  }
  return (
    <>
      <h1>Drafts</h1>
      {drafts.length === 0 && (
        <p class="hint">None were found. Ask your assistant to draft today.</p>
      )}
      <ul class="rows">
        {drafts.map(({ draftId, workDate, summary, status }) => (
          <li key={draftId}>
            <button type="button" onClick={() => setChosenId(draftId)}>
              <strong>{shortDate(workDate)}</strong>
              <span class="grow clipped">{summary}</span>
              <StatusBadge status={status} />
            </button>
          </li>
        ))}
      </ul>
      {hasMore && <p class="hint">There are more.</p>}
    </>
  );
}
