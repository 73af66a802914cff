import type { VNode } from 'preact';
import { FoundRows, type Place, useFound } from './rows.js';

const COLUMNS = {
  pending: 'To do',
  in_progress: 'In progress',
  blocked: 'Blocked',
  paused: 'Paused',
  completed: 'Done',
} as const;

export function Board(place: Place): VNode {
  return (
    <div class="board">
      {Object.entries(COLUMNS).map(([status, title]) => (
        <Column key={status} place={place} status={status} title={title} />
      ))}
    </div>
  );
}

interface ColumnProps {
  readonly place: Place;
  readonly status: string;
  readonly title: string;
}

function Column({ place, status, title }: ColumnProps): VNode {
  const pages = useFound(place, { kind: 'task', status, limit: 6 });
  return (
    <section class={`column ${status}`} aria-label={title}>
      <h2>
        {title} <span class="hint">{pages.data?.[0].total.toLocaleString('en')}</span>
      </h2>
      <FoundRows pages={pages} whenEmpty="None" onOpen={place.onOpen} />
    </section>
  );
}
