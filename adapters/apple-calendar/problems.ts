import { ProblemError } from '../../contracts/index.js';

const SETTINGS = 'System Settings > Privacy & Security > Calendars';
const CHOOSE = 'Run `devlog setup calendar list`, then `devlog setup calendar set IDENTIFIER`.';
const USE_CALDAV =
  'CalDAV reaches the same iCloud calendars: `devlog setup calendar --url https://caldav.icloud.com --username APPLE_ACCOUNT`.';
const TERMINAL_ROUTE =
  'macOS grants access to the app that started DevLog, and some desktop apps never show the prompt. From one of those, run `devlog publish` in Terminal instead.';

const PROBLEMS = {
  UNSUPPORTED_PLATFORM: {
    message: 'The Apple Calendar adapter needs macOS 14 or later.',
    fix: USE_CALDAV,
  },
  BRIDGE_NOT_BUILT: {
    message: 'The calendar bridge could not be built or started.',
    fix: `Run \`xcode-select --install\`, then \`devlog setup calendar list\`. If "bridgePath" is set, check it. ${USE_CALDAV}`,
  },
  BRIDGE_PROTOCOL_ERROR: {
    message: 'DevLog and the calendar bridge did not understand each other.',
    fix: 'Remove "bridgePath" from the config, or the calendar-bridge folder from the data folder, so that the bridge is built again.',
  },
  TIMED_OUT: {
    message: 'The calendar bridge had not finished when DevLog stopped waiting.',
    fix: 'Run `devlog setup calendar list` in Terminal, which has no time limit, then try again.',
  },
  PERMISSION_NOT_DETERMINED: {
    message: 'This app has not been given access to calendars.',
    fix: `Run \`devlog setup calendar list\` in Terminal and allow full access. ${TERMINAL_ROUTE}`,
  },
  PERMISSION_DENIED: {
    message: 'This app is denied access to calendars.',
    fix: `Give it Full Access in ${SETTINGS}. ${TERMINAL_ROUTE}`,
  },
  PERMISSION_RESTRICTED: {
    message: 'A device policy forbids access to calendars.',
    fix: `Ask whoever manages this Mac to allow it. ${USE_CALDAV}`,
  },
  FULL_ACCESS_REQUIRED: {
    message: 'This app may add events but not read them, so DevLog cannot avoid duplicates.',
    fix: `Change its access to Full Access in ${SETTINGS}. ${TERMINAL_ROUTE}`,
  },
  CALENDAR_NOT_CONFIGURED: { message: 'No calendar has been chosen.', fix: CHOOSE },
  CALENDAR_NOT_FOUND: {
    message: 'No calendar has that identifier. A full sync can change it.',
    fix: CHOOSE,
  },
  CALENDAR_NOT_WRITABLE: {
    message: 'The calendar is read-only.',
    fix: `Choose one that you can add events to. ${CHOOSE}`,
  },
  REMOTE_CHANGED: {
    message: "The day's event is not as it was when it was last read.",
    fix: 'Publish again to see what can be done with it.',
  },
  EVENTKIT_READ_FAILED: {
    message: 'The calendar could not be read.',
    fix: 'Open Calendar, let it finish syncing, and try again.',
  },
  EVENTKIT_SAVE_FAILED: {
    message: 'Calendar reported an error while saving the event.',
    fix: 'Check the account in Calendar, then run `devlog reconcile`.',
  },
} as const;

type ProblemCode = keyof typeof PROBLEMS;

export function isProblemCode(code: string): code is ProblemCode {
  return Object.hasOwn(PROBLEMS, code);
}

export class CalendarError extends ProblemError {
  constructor(code: ProblemCode, detail = '') {
    const { message, fix } = PROBLEMS[code];
    super({ code, message: `${message} ${detail}`.trim(), fix });
  }
}

/** A write that may or may not have been saved. Any other error means that nothing was. */
export class DoubtfulWrite extends CalendarError {}
