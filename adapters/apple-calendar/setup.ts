import {
  ProblemError,
  type SetupAction,
  type SetupCall,
  type SetupResult,
} from '../../contracts/index.js';
import { Bridge } from './bridge.js';
import { labelOf, listCalendars, pickCalendar } from './calendars.js';
import { CalendarError } from './problems.js';
import { accessSchema, type BridgeCalendar } from './protocol.js';

export const setup: Record<string, SetupAction> = {
  list: { summary: "Ask for access to this Mac's calendars, and list them", run: list },
  set: { summary: 'Choose the calendar to publish to', arguments: ['identifier'], run: set },
  validate: { summary: 'Check access and list the calendars, with no prompt', run: validate },
  clear: {
    summary: 'Stop publishing to the calendar',
    run: () => Promise.resolve({ report: 'Calendar cleared. Its events stay.', config: null }),
  },
};

async function list(call: SetupCall): Promise<SetupResult> {
  const bridge = await openBridge(call);
  // A request of its own, so that the listing runs in a process that starts with the answer.
  const { message } = await bridge.ask({ action: 'request-access' }, accessSchema, call.signal);
  const calendars = await listCalendars(bridge, call.signal).catch((error: unknown) => {
    throw error instanceof CalendarError ? explained(error, message) : error;
  });
  const lines = calendars.map((calendar) => {
    const note = calendar.allowsContentModifications ? '' : ' (read-only)';
    return `${labelOf(calendar)}${note}\n  ${calendar.identifier}`;
  });
  const advice =
    calendars.length === 0
      ? 'This Mac has no calendar. Create one in Calendar, then run:'
      : 'Nothing is saved yet. To choose one, run:';
  const command = 'devlog setup calendar set IDENTIFIER';
  return { report: [...lines, advice, command].join('\n'), data: { calendars } };
}

async function validate(call: SetupCall): Promise<SetupResult> {
  const calendars = await listCalendars(await openBridge(call), call.signal);
  const report = ['This app has full access.', ...calendars.map(labelOf)].join('\n');
  return { report, data: { calendars } };
}

/** Adds what the request for access showed to a failure of the listing that followed it. */
function explained(error: CalendarError, eventKitError: string | undefined): ProblemError {
  const sentences = [error.message];
  if (error.code === 'PERMISSION_NOT_DETERMINED') {
    sentences.push('macOS showed no prompt when asked.');
  }
  if (eventKitError !== undefined) {
    sentences.push(`EventKit said: ${eventKitError}`);
  }
  return new ProblemError({ ...error.problem, message: sentences.join(' ') });
}

async function set(call: SetupCall): Promise<SetupResult> {
  const calendars = await listCalendars(await openBridge(call), call.signal);
  const calendar = pickCalendar(calendars, call.arguments[0] ?? (await prompt(call, calendars)));
  if (!calendar.allowsContentModifications) {
    throw new CalendarError('CALENDAR_NOT_WRITABLE');
  }
  const kept = Object.entries(call.config).filter(([key]) => ['title', 'bridgePath'].includes(key));
  return {
    report: `Publishing to "${labelOf(calendar)}".`,
    data: { calendar },
    config: { calendarIdentifier: calendar.identifier, ...Object.fromEntries(kept) },
  };
}

async function prompt(call: SetupCall, calendars: BridgeCalendar[]): Promise<string | undefined> {
  const choices = calendars
    .filter((calendar) => calendar.allowsContentModifications)
    .map((calendar) => ({ value: calendar.identifier, label: labelOf(calendar) }));
  return choices.length === 0 ? undefined : call.prompts?.select('Which calendar?', choices);
}

function openBridge({ host, config, signal }: SetupCall): Promise<Bridge> {
  const path = typeof config.bridgePath === 'string' ? config.bridgePath : undefined;
  return Bridge.open(host, path, signal);
}
