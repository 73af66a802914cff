import type { ComponentChildren, VNode } from 'preact';
import type { Problem } from '../call.js';
import type { Tone } from './badge.js';

interface NoticeProps {
  readonly tone: Tone;
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Notice({ tone, action, children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <div class="notice-text">{children}</div>
      {action}
    </div>
  );
}

/** DevLog's own messages put commands between backticks. */
export function Message({ text }: { text: string }): VNode {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

interface ProblemProps {
  readonly problem: Problem | undefined;
  readonly action?: ComponentChildren;
}

export function ProblemNotice({ problem, action }: ProblemProps): VNode | null {
  if (problem === undefined) {
    return null;
  }
  return (
    <Notice tone="bad" action={action}>
      <strong>
        <Message text={problem.message} />
      </strong>
      <p>
        <Message text={problem.fix} />
      </p>
    </Notice>
  );
}

export function Warnings({ warnings }: { warnings: readonly string[] }): VNode {
  return (
    <>
      {warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          <Message text={warning} />
        </Notice>
      ))}
    </>
  );
}
