import type { VNode } from 'preact';

export function Figures({ figures }: { figures: Readonly<Record<string, number>> }): VNode {
  return (
    <dl class="card figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div>
          <dt class="hint">{label}</dt>
          <dd>{figure.toLocaleString('en')}</dd>
        </div>
      ))}
    </dl>
  );
}
