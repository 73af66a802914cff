import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Panel } from '../parts/panel.js';
import { FoundRows, type Place, useFound } from './rows.js';

const TYPING_PAUSE_MS = 150;

export function Decisions(place: Place): VNode {
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  // A search also finds superseded decisions, since they tell what was tried.
  const pages = useFound(place, {
    kind: 'decision',
    ...(query ? { query } : { status: 'active' }),
  });
  const total = pages.isLoading ? undefined : pages.data?.[0].total.toLocaleString('en');
  const whenEmpty = query ? 'No decision has all of those words.' : 'No decision is recorded yet.';
  return (
    <Panel
      title="Decisions"
      aside={<span role="status">{total && `${total} ${query ? 'found' : 'in force'}`}</span>}
    >
      <input
        type="search"
        aria-label="Search decisions"
        placeholder="Search decisions"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <FoundRows pages={pages} whenEmpty={whenEmpty} onOpen={place.onOpen} />
    </Panel>
  );
}
