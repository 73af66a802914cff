import type { VNode } from 'preact';
import type { Draft } from '../tools.js';

interface TaskPickerProps {
  readonly actions: Draft['nextActions'];
  /** Ids and not places, so that a pick follows its action through an edit. */
  readonly pickedIds: readonly string[];
  readonly onChange: (ids: readonly string[]) => void;
}

export function TaskPicker({ actions, pickedIds, onChange }: TaskPickerProps): VNode | null {
  function toggle(id: string): void {
    const others = pickedIds.filter((each) => each !== id);
    onChange(pickedIds.includes(id) ? others : [...others, id]);
  }
  if (actions.length === 0) {
    return null;
  }
  return (
    <fieldset class="task-picker">
      <legend class="hint">Next actions to make into tasks</legend>
      {actions.map(({ id, text }) => (
        <label key={id} class="check">
          <input type="checkbox" checked={pickedIds.includes(id)} onChange={() => toggle(id)} />
          <span>{text}</span>
        </label>
      ))}
    </fieldset>
  );
}
