import type { VNode } from 'preact';
import { useCall } from '../call.js';
import { inWords } from '../format.js';
import { Badge } from '../parts/badge.js';
import { Dialog } from '../parts/dialog.js';
import { Loaded } from '../parts/loaded.js';
import { useLoad } from '../use-load.js';
import { factsOf } from './item-facts.js';
import { type Place, Rows } from './rows.js';

const RELATIONS = ['dependencies', 'subtasks', 'blockers', 'decisions'] as const;

interface ItemDialogProps extends Pick<Place, 'onOpen'> {
  readonly id: string;
  readonly onClose: () => void;
}

export function ItemDialog({ id, onOpen, onClose }: ItemDialogProps): VNode {
  const call = useCall();
  const load = useLoad((options) => call('get_work_item', { id }, options), [id]);
  const item = load.data?.item;
  const title = item?.kind === 'workflow' ? item.name : item?.title;
  return (
    <Dialog title={title ?? id} onClose={onClose}>
      <Loaded load={load} waiting="Reading">
        {(detail) => (
          <>
            <p class="row">
              <Badge>{inWords(detail.item.status)}</Badge> <code>{detail.item.id}</code>
            </p>
            <dl class="facts">
              {factsOf(detail).map(([heading, text]) => (
                <div>
                  <dt class="hint">{heading}</dt>
                  <dd class="written">{text}</dd>
                </div>
              ))}
            </dl>
            {RELATIONS.filter((relation) => detail[relation]?.length).map((relation) => (
              <div>
                <h3 class="eyebrow">{relation}</h3>
                <Rows rows={detail[relation] ?? []} onOpen={onOpen} />
              </div>
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
