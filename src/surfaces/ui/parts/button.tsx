import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

interface ButtonProps {
  readonly look?: 'primary' | 'plain' | 'quiet';
  readonly isOff?: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

/** Not `disabled`, which would drop a keyboard's focus each time that an action begins. */
export function Button({ look = 'plain', isOff = false, onClick, children }: ButtonProps): VNode {
  function onPress({ detail: clicks }: MouseEvent): void {
    // The second half of a double click would land on whatever button the first had put here.
    if (!isOff && clicks < 2) {
      onClick();
    }
  }
  return (
    <button type="button" class={`button ${look}`} aria-disabled={isOff} onClick={onPress}>
      {children}
    </button>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly onClick: () => void;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): VNode {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

interface IconLinkProps extends Omit<IconButtonProps, 'onClick'> {
  readonly href: string;
}

export function IconLink({ icon, label, href }: IconLinkProps): VNode {
  return (
    <a class="button square" href={href} aria-label={label} title={label}>
      <Icon name={icon} />
    </a>
  );
}
