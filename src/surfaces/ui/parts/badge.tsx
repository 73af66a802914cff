import type { ComponentChildren, VNode } from 'preact';

export type Tone = 'neutral' | 'info' | 'good' | 'caution' | 'bad';

interface BadgeProps {
  readonly tone?: Tone;
  readonly children: ComponentChildren;
}

export function Badge({ tone = 'neutral', children }: BadgeProps): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}
