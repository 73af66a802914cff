import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly takesFocus?: boolean;
  /** Makes it a field of one line. Without `onInput` it is only text. */
  readonly onEnter?: () => void;
  readonly onInput?: (value: string) => void;
}

/** Text that is edited where it stands. A hidden copy, in the style sheet, gives it its height. */
export function Field(props: FieldProps): VNode {
  const { label, value, placeholder, takesFocus, onEnter, onInput } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) {
      area.current?.focus();
    }
  }, [takesFocus]);
  function onKeyDown(event: KeyboardEvent): void {
    // While Korean or Japanese is being composed, Enter belongs to the input method.
    if (onEnter && event.key === 'Enter' && !event.isComposing) {
      event.preventDefault();
      onEnter();
    }
  }
  if (onInput === undefined) {
    return <p class="field fixed">{value}</p>;
  }
  return (
    <div class="field" data-value={value}>
      <textarea
        ref={area}
        rows={1}
        aria-label={label}
        value={value}
        placeholder={placeholder}
        onKeyDown={onKeyDown}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
