import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall } from '../call.js';
import { DraftReview } from '../draft/draft-review.js';
import type { Item } from '../draft/edits.js';
import { useEdits } from '../draft/use-edits.js';
import { Button } from '../parts/button.js';
import { Notice, ProblemNotice } from '../parts/notice.js';
import type { Day, Saved } from '../tools.js';
import { useAction } from '../use-action.js';
import { Evidence } from './evidence.js';
import { Publication } from './publication.js';

interface DraftedDayProps {
  readonly day: Day;
  readonly saved: Saved;
  readonly onSaved: (saved: Saved) => void;
  readonly onChanged: () => void;
}

export function DraftedDay({ day, saved, onSaved, onChanged }: DraftedDayProps): VNode {
  const { draft } = saved;
  const editing = useEdits(draft);
  const [pointed, setPointed] = useState<readonly string[]>([]);
  const items = editing.content.workItems;
  const isEdited = editing.edits !== undefined;
  const add = (item: Item): void => editing.change({ workItems: [...items, item] });
  return (
    <div class="day">
      <div class="stack">
        {day.isBehind && <Behind saved={saved} isEdited={isEdited} onChanged={onChanged} />}
        <DraftReview
          saved={saved}
          editing={editing}
          repositories={[...draft.repositories, ...repositoriesOf(day)]}
          onSaved={onSaved}
          onPoint={setPointed}
        />
      </div>
      <div class="stack">
        <Publication saved={saved} home={day.home} isEdited={isEdited} onChanged={onChanged} />
        <Evidence
          activity={day.activity}
          cited={items.flatMap(({ sourceEventIds }) => sourceEventIds)}
          pointed={pointed}
          onAdd={draft.status === 'PENDING' ? add : undefined}
          onNoted={onChanged}
        />
      </div>
    </div>
  );
}

/** Notes and tasks may belong to a repository that is not registered. */
function repositoriesOf({ activity }: Day): Day['activity']['repositories'] {
  const others = [...activity.notes, ...activity.work].flatMap((each) => each.repository ?? []);
  return [...activity.repositories, ...others];
}

interface BehindProps extends Pick<DraftedDayProps, 'saved' | 'onChanged'> {
  readonly isEdited: boolean;
}

function Behind({ saved: { draft }, isEdited, onChanged }: BehindProps): VNode {
  const call = useCall();
  const { run, isBusy, problem } = useAction();
  const catchUp = (): void =>
    run(() => call('prepare_day', { date: draft.workDate }).then(onChanged));
  const button = (
    <Button isOff={isBusy || isEdited} onClick={catchUp}>
      {draft.status === 'PENDING' ? 'Bring it in' : 'Amend with it'}
    </Button>
  );
  return (
    <>
      <Notice tone="info" action={button}>
        The day has work that this draft has not seen.{isEdited && ' Save your changes first.'}
      </Notice>
      <ProblemNotice problem={problem} />
    </>
  );
}
