import type { VNode } from 'preact';
import { Field } from '../parts/field.js';
import type { Content } from './edits.js';
import { NextActions } from './next-actions.js';
import { WorkItems } from './work-items.js';

export interface SheetProps {
  readonly content: Content;
  readonly repositories: readonly { readonly id: string; readonly name: string }[];
  /** Without it, the sheet is only read. */
  readonly onChange?: (changes: Partial<Content>) => void;
  /** Told the evidence of the item that the pointer or the focus is on. */
  readonly onPoint?: (eventIds: readonly string[]) => void;
}

export function Sheet(props: SheetProps): VNode {
  const { content, onChange } = props;
  return (
    <div class="sheet">
      <div class="summary">
        <Field
          label="Summary"
          value={content.summary}
          placeholder="The day, in a sentence or two"
          onInput={onChange && ((summary) => onChange({ summary }))}
        />
      </div>
      <WorkItems {...props} />
      <NextActions
        actions={content.nextActions}
        onChange={onChange && ((nextActions) => onChange({ nextActions }))}
      />
    </div>
  );
}
