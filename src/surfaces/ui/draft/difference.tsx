import { diffLines } from 'diff';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Draft } from '../tools.js';

interface DifferenceProps {
  readonly before: Draft;
  readonly after: Draft;
}

/** The lines that differ between two versions. */
export function Difference({ before, after }: DifferenceProps): VNode {
  const [older, newer] = [textOf(before), textOf(after)];
  const changes = useMemo(
    () => diffLines(older, newer).filter(({ added, removed }) => added || removed),
    [older, newer],
  );
  if (changes.length === 0) {
    return <p class="hint">These versions read the same.</p>;
  }
  return (
    <div class="difference">
      {changes.map(({ added, value }) =>
        added ? <ins>{value.trimEnd()}</ins> : <del>{value.trimEnd()}</del>,
      )}
    </div>
  );
}

function textOf({ summary, workItems, nextActions }: Draft): string {
  const items = workItems.flatMap(({ title, details }) => [`• ${title}`, details]);
  const actions = nextActions.map(({ text }) => `Next: ${text}`);
  return `${[summary, ...items, ...actions].filter(Boolean).join('\n')}\n`;
}
