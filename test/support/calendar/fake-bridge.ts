import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { temporaryDirectory } from '../temporary.js';

type Access = 'full' | 'not-determined' | 'denied' | 'restricted' | 'write-only';

/** `code` is a failure that the bridge reports; `output` is printed in place of a reply. */
export type BridgeFault =
  | 'crash'
  | 'stored-then-crash'
  | 'stored-then-hang'
  | { code: string; stored?: boolean }
  | { output: string };

const PROCESS = fileURLToPath(new URL('fake-bridge-process.mjs', import.meta.url));

const CALENDARS = [
  { identifier: 'work', title: 'Work', sourceTitle: 'iCloud', allowsContentModifications: true },
  { identifier: 'home', title: 'Home', sourceTitle: 'iCloud', allowsContentModifications: true },
  { identifier: 'holidays', title: 'Holidays', sourceTitle: '', allowsContentModifications: false },
];

/**
 * A fake Mac for one test, serving one request at a time. `promptAnswer` is the access after a
 * prompt; `not-determined` is a host that swallows it. FAKE_BRIDGE_ACCESS in the environment of
 * one DevLog process overrides the access for that process.
 */
export function fakeBridge({ access = 'full' as Access, promptAnswer = 'full' as Access } = {}) {
  const directory = temporaryDirectory();
  const statePath = join(directory, 'state.json');
  const bridgePath = join(directory, 'fake-bridge');
  const read = () => JSON.parse(readFileSync(statePath, 'utf8'));
  const write = (state) => writeFileSync(statePath, JSON.stringify(state));
  const change = (key, update) => write({ ...read(), [key]: update(read()[key]) });
  const find = (id) => read().events.find((event) => event.identifier === id);
  const add = (event) => change('events', (events) => [...events, event]);
  const remove = (id) => change('events', (all) => all.filter((event) => event.identifier !== id));

  write({ access, promptAnswer, calendars: CALENDARS, events: [], faults: [], requests: [] });
  // Reading extra certificates would double the time that each request takes.
  const command = `unset NODE_EXTRA_CA_CERTS\nexec "${process.execPath}" "${PROCESS}" "${statePath}"`;
  writeFileSync(bridgePath, `#!/bin/sh\n${command}\n`, { mode: 0o755 });

  return {
    /** A target's whole config. */
    config: { calendarIdentifier: 'work', bridgePath },
    requests: () => read().requests,
    /** Applies to the next request with that action. Several may be queued. */
    failNext: (action: string, fault: BridgeFault) =>
      change('faults', (faults) => [...faults, { action, fault }]),
    /** `id` is the adapter's `remoteId`. */
    events: () =>
      read().events.map((event) => ({ ...event, id: event.identifier, date: event.startDate })),
    add: ({ id, date, title = 'Event', notes = '', calendarIdentifier = 'work' }) =>
      add({ identifier: id, calendarIdentifier, startDate: date, title, notes }),
    /** Takes any of `title`, `notes`, `location`, `date`, `identifier` and `calendarIdentifier`. */
    edit(id, { date = find(id).startDate, ...changes }) {
      const edited = { ...find(id), ...changes, startDate: date };
      remove(id);
      add(edited);
    },
    duplicate: (id) => add({ ...find(id), identifier: `${id}-copy` }),
    remove,
  };
}
