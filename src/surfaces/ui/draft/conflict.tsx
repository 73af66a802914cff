import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { Notice } from '../parts/notice.js';
import type { Saved } from '../tools.js';
import { Difference } from './difference.js';
import type { Edits } from './edits.js';

const PARTS = { summary: 'summary', workItems: 'items', nextActions: 'next actions' } as const;

interface ConflictProps {
  readonly saved: Saved;
  readonly edits: Edits | undefined;
}

/** Says what happened to the draft elsewhere while it was being edited here. */
export function Conflict({ saved: { draft, revisions }, edits }: ConflictProps): VNode | null {
  const base = revisions.find(({ version }) => version === edits?.baseVersion);
  const isOvertaken = base?.version !== draft.version;
  // Under a long draft it would go unseen, and the next save would seem to be the first.
  const reveal = useCallback(
    (notice: HTMLElement | null) => {
      notice?.scrollIntoView({ block: 'nearest' });
    },
    [draft.version],
  );
  if (!edits || !base || (!isOvertaken && draft.status === 'PENDING')) {
    return null;
  }
  const parts = Object.keys(edits.changes).map((part) => PARTS[part as keyof typeof PARTS]);
  const event = draft.status === 'PENDING' ? 'saved' : draft.status.toLowerCase();
  return (
    <div ref={reveal}>
      <Notice tone="caution">
        <strong>
          Version {draft.version} was {event} while you were editing. Your text is kept above.
        </strong>
        <p>
          Saving makes a new version with your {new Intl.ListFormat('en-GB').format(parts)}, and the
          rest from version {draft.version}.{isOvertaken && ' This is what that version changed:'}
        </p>
        {isOvertaken && <Difference before={base} after={draft} />}
      </Notice>
    </div>
  );
}
