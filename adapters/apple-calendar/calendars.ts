import type { Bridge } from './bridge.js';
import { CalendarError } from './problems.js';
import { type BridgeCalendar, calendarsSchema } from './protocol.js';

export async function listCalendars(
  bridge: Bridge,
  signal: AbortSignal,
): Promise<BridgeCalendar[]> {
  const { calendars } = await bridge.ask({ action: 'calendars' }, calendarsSchema, signal);
  return calendars;
}

export function pickCalendar(
  calendars: readonly BridgeCalendar[],
  identifier: string | undefined,
): BridgeCalendar {
  if (identifier === undefined) {
    throw new CalendarError('CALENDAR_NOT_CONFIGURED');
  }
  const calendar = calendars.find((candidate) => candidate.identifier === identifier);
  if (calendar === undefined) {
    throw new CalendarError('CALENDAR_NOT_FOUND');
  }
  return calendar;
}

/** Two accounts often each have a calendar of the same name. */
export function labelOf({ title, sourceTitle }: BridgeCalendar): string {
  return sourceTitle === '' ? title : `${title} (${sourceTitle})`;
}
