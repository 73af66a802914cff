import type { VNode } from 'preact';
import { Panel } from '../parts/panel.js';
import { FoundRows, type Place, useFound } from './rows.js';

export function Blockers(place: Place): VNode {
  const pages = useFound(place, { kind: 'blocker', status: 'open' });
  const total = pages.data?.[0].total;
  return (
    <Panel title="Blockers" aside={total ? `${total} open` : undefined}>
      <FoundRows pages={pages} whenEmpty="Nothing is in the way." onOpen={place.onOpen} />
    </Panel>
  );
}
