// A fake of native/calendar-bridge. It speaks the same protocol, and keeps its events in a file.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';

const DAY_MS = 24 * 60 * 60 * 1000;
const REFUSALS = {
  'not-determined': 'PERMISSION_NOT_DETERMINED',
  denied: 'PERMISSION_DENIED',
  restricted: 'PERMISSION_RESTRICTED',
  'write-only': 'FULL_ACCESS_REQUIRED',
};

const request = await json(process.stdin);
const statePath = process.argv[2];
const state = JSON.parse(readFileSync(statePath, 'utf8'));

function fail(code) {
  throw Object.assign(new Error(`The fake bridge says ${code}.`), { code });
}

function calendarOf(identifier) {
  const calendar = state.calendars.find((candidate) => candidate.identifier === identifier);
  return calendar ?? fail('CALENDAR_NOT_FOUND');
}

function save(event) {
  if (!calendarOf(event.calendarIdentifier).allowsContentModifications) {
    fail('CALENDAR_NOT_WRITABLE');
  }
  // As in EventKit, an event that has no change is not saved.
  if (event.title === request.text.title && event.notes === request.text.notes) {
    fail('EVENTKIT_SAVE_FAILED');
  }
  return Object.assign(event, request.text);
}

const eventActions = {
  read: ({ identifier }) => state.events.filter((event) => event.identifier === identifier),
  search: ({ date, days, containing }) =>
    state.events
      .filter((event) => Math.abs(Date.parse(event.startDate) - Date.parse(date)) <= days * DAY_MS)
      .filter((event) => containing.some((text) => event.notes.includes(text))),
  create({ calendarIdentifier, date }) {
    const identifier = `event-${state.requests.length}`;
    state.events.push(save({ identifier, calendarIdentifier, startDate: date }));
    return state.events.slice(-1);
  },
  update({ identifier, expected }) {
    const [event] = eventActions.read({ identifier });
    const isExpected = event?.title === expected.title && event?.notes === expected.notes;
    return isExpected ? [save(event)] : fail('REMOTE_CHANGED');
  },
};

function answer() {
  if (request.version !== 1 || !/^\d{4}-\d\d-\d\d$/.test(request.date ?? '2000-01-01')) {
    fail('BRIDGE_PROTOCOL_ERROR');
  }
  if (request.action === 'request-access') {
    state.access = state.access === 'not-determined' ? state.promptAnswer : state.access;
    return {};
  }
  // macOS judges the app that started the process, so one Mac can give two answers.
  const access = process.env.FAKE_BRIDGE_ACCESS ?? state.access;
  if (access !== 'full') {
    fail(REFUSALS[access]);
  }
  if (request.action === 'calendars') {
    return { calendars: state.calendars };
  }
  calendarOf(request.calendarIdentifier);
  return { events: eventActions[request.action](request) };
}

function replyTo(fault) {
  try {
    if (fault?.stored) {
      answer();
    }
    if (fault?.code) {
      fail(fault.code);
    }
    return fault?.output ?? JSON.stringify({ version: 1, ok: true, ...answer() });
  } catch ({ code, message }) {
    return JSON.stringify({ version: 1, ok: false, code, message });
  }
}

state.requests.push(request);
const index = state.faults.findIndex((entry) => entry.action === request.action);
const fault = index < 0 ? undefined : state.faults.splice(index, 1)[0].fault;
const output = fault === 'crash' ? '' : replyTo(fault);
writeFileSync(`${statePath}.${process.pid}`, JSON.stringify(state));
renameSync(`${statePath}.${process.pid}`, statePath);

if (fault === 'crash' || fault === 'stored-then-crash') {
  process.exitCode = 70;
} else if (fault === 'stored-then-hang') {
  setTimeout(() => undefined, 120_000);
} else {
  process.stdout.write(output);
}
