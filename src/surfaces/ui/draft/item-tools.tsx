import type { VNode } from 'preact';
import { IconButton } from '../parts/button.js';
import { type Item, without } from './edits.js';

interface ItemToolsProps {
  readonly items: readonly Item[];
  readonly index: number;
  readonly onChange: (items: Item[]) => void;
  readonly onAddDetails?: () => void;
}

export function ItemTools({ items, index, onChange, onAddDetails }: ItemToolsProps): VNode {
  const name = `item ${index + 1}`;
  const others = without(items, index);
  const above = items.findLastIndex(
    ({ repositoryId }, place) => place < index && repositoryId === items[index]?.repositoryId,
  );
  const moveUp = (): void => onChange(others.toSpliced(above, 0, ...items.slice(index, index + 1)));
  return (
    <div class="tools">
      {onAddDetails && (
        <IconButton icon="details" label={`Add details to ${name}`} onClick={onAddDetails} />
      )}
      {above >= 0 && <IconButton icon="up" label={`Move ${name} up`} onClick={moveUp} />}
      {others.length > 0 && (
        <IconButton icon="remove" label={`Remove ${name}`} onClick={() => onChange(others)} />
      )}
    </div>
  );
}
