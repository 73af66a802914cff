import type { ComponentChildren, VNode } from 'preact';

interface LinkProps {
  readonly url: string | undefined;
  readonly children: ComponentChildren;
}

function isWebAddress(url: string | undefined): boolean {
  return /^https?:\/\//i.test(url ?? '');
}

/** An address comes from an adapter or a remote, and could be a script. Only the web's are links. */
export function OutsideLink({ url, children }: LinkProps): VNode {
  return isWebAddress(url) ? (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    <>{children}</>
  );
}
