import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';

interface ViewHeadProps {
  readonly eyebrow: string;
  readonly title: string;
  readonly children?: ComponentChildren;
}

export function ViewHead({ eyebrow, title, children }: ViewHeadProps): VNode {
  useEffect(() => {
    document.title = `${title} · DevLog`;
  }, [title]);
  return (
    <div class="view-head">
      <div>
        <p class="eyebrow">{eyebrow}</p>
        <h1>{title}</h1>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}
