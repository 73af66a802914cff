import {
  ProblemError,
  type SetupAction,
  type SetupCall,
  type SetupResult,
} from '../../contracts/index.js';
import { calendarIdentity } from './address.js';
import { type Account, Connection } from './connection.js';
import { type Calendar, discoverCalendars, inspectCalendar } from './discovery.js';
import { PROBLEMS } from './problems.js';
import { accountOf, options } from './setup-account.js';

export const setup: Record<string, SetupAction> = {
  set: {
    summary: 'Choose the calendar to publish to, by its name or address',
    arguments: ['calendar'],
    options,
    run: set,
  },
  list: { summary: "List the account's calendars", options, run: list },
  clear: {
    summary: 'Stop publishing to the calendar',
    run: () => Promise.resolve({ report: 'Calendar cleared. Its events stay.', config: null }),
  },
};

async function list(call: SetupCall): Promise<SetupResult> {
  const account = await accountOf(call, call.options.url);
  const connection = new Connection(account, call.host, call.signal);
  const calendars = await discoverCalendars(connection, account.url);
  const lines = calendars.map(({ name, url, writable }) => {
    return `${name}${writable ? '' : ' (read-only)'}\n  ${url}`;
  });
  const advice =
    calendars.length === 0
      ? 'This account has no calendar for events. Create one in your calendar app, then run:'
      : 'Nothing is saved yet. To choose one by its address, run:';
  const command = `devlog setup calendar set ADDRESS --username ${account.username}`;
  return { report: [...lines, advice, command].join('\n'), data: { calendars } };
}

async function set(call: SetupCall): Promise<SetupResult> {
  const [wanted] = call.arguments;
  const address = wanted !== undefined && /^https?:/i.test(wanted) ? wanted : undefined;
  const account = await accountOf(call, address ?? call.options.url);
  const connection = new Connection(account, call.host, call.signal);
  const calendar = await (address === undefined
    ? choose(call, connection, account)
    : inspectCalendar(connection, account.url));
  if (!calendar.writable) {
    throw new ProblemError(PROBLEMS.readOnly);
  }
  const { title } = call.config;
  return {
    report: `Publishing to "${calendar.name}".`,
    data: { calendar },
    config: { calendarUrl: calendar.url, username: account.username, ...(title ? { title } : {}) },
  };
}

async function choose(
  call: SetupCall,
  connection: Connection,
  account: Account,
): Promise<Calendar> {
  const [name] = call.arguments;
  const calendars = await discoverCalendars(connection, account.url);
  const given = calendarIdentity(account.url);
  // With no name, --url may be a calendar's own address. A stored address is the one to replace.
  let url = calendars.find((calendar) => calendarIdentity(calendar.url) === given)?.url;
  if (name !== undefined) {
    const named = calendars.filter((calendar) => calendar.name === name);
    url = named.length === 1 ? named[0]?.url : undefined;
  } else if (url === undefined || call.options.url === undefined) {
    url = await prompt(call, calendars);
  }
  if (url === undefined) {
    throw new ProblemError({
      code: name === undefined ? 'CALENDAR_NOT_CONFIGURED' : 'CALENDAR_NOT_FOUND',
      message: name === undefined ? 'No calendar was chosen.' : `No one calendar is "${name}".`,
      fix: 'Run `devlog setup calendar list`, and pass one of its addresses with --url.',
    });
  }
  // Asked directly, so that an address on an unrelated host is never saved as if it were trusted.
  return inspectCalendar(connection, url);
}

async function prompt({ prompts }: SetupCall, calendars: Calendar[]): Promise<string | undefined> {
  const writable = calendars.filter((calendar) => calendar.writable);
  const choices = writable.map(({ url, name }) => ({ value: url, label: name }));
  return choices.length === 0 ? undefined : prompts?.select('Which calendar?', choices);
}
