import type { ComponentChildren, VNode } from 'preact';

interface PanelProps {
  readonly title: string;
  /** Stands opposite the title. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Panel({ title, aside, children }: PanelProps): VNode {
  return (
    <section class="card panel" aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        <div class="hint">{aside}</div>
      </div>
      {children}
    </section>
  );
}
