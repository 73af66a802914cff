import {
  type Call,
  type CheckResult,
  type EventText,
  type Host,
  type Item,
  type ItemCall,
  type Outcome,
  previewEvent,
  ProblemError,
  type PublishCall,
  type ReadableAdapter,
  type ReconcileCall,
  type RemoteStatus,
  type Sighting,
  type StatusCall,
  type WorkLog,
} from '../../contracts/index.js';
import { Bridge } from './bridge.js';
import { labelOf, listCalendars, pickCalendar } from './calendars.js';
import type { AppleCalendarConfig } from './config.js';
import { DayEvent } from './day-event.js';
import { localDevLogId } from './local-devlog.js';
import { CalendarError, DoubtfulWrite } from './problems.js';

/** One all-day event a day, in a calendar of this Mac. Nothing here asks for permission. */
export class AppleCalendarAdapter implements ReadableAdapter<EventText> {
  private bridge?: Bridge;

  constructor(
    private readonly config: AppleCalendarConfig,
    private readonly host: Host,
  ) {}

  async check({ signal }: Call): Promise<CheckResult> {
    try {
      const calendars = await listCalendars(await this.openBridge(signal), signal);
      const calendar = pickCalendar(calendars, this.config.calendarIdentifier);
      const readOnly = new CalendarError('CALENDAR_NOT_WRITABLE').problem;
      return {
        destination: { id: `eventkit:${calendar.identifier}`, label: labelOf(calendar) },
        problems: calendar.allowsContentModifications ? [] : [readOnly],
      };
    } catch (error) {
      if (error instanceof ProblemError) {
        return { problems: [error.problem] };
      }
      throw error;
    }
  }

  preview(log: WorkLog): Item<EventText>[] {
    return [previewEvent(log, this.config.title)];
  }

  aliases({ workDate, timezone }: Omit<ItemCall<EventText>, 'signal'>): string[] {
    return [localDevLogId(workDate, timezone)];
  }

  async publish(call: PublishCall<EventText>): Promise<Outcome> {
    const { intent } = call;
    try {
      const event = await this.eventOf(call);
      const writing =
        intent.kind === 'create' ? event.create(call) : event.update(intent.remoteId, call);
      return { outcome: 'delivered', remoteId: await writing };
    } catch (error) {
      if (!(error instanceof ProblemError)) {
        throw error;
      }
      const outcome = error instanceof DoubtfulWrite ? 'unknown' : 'refused';
      return { outcome, problem: error.problem };
    }
  }

  async status(call: StatusCall<EventText>): Promise<RemoteStatus> {
    const event = await this.eventOf(call);
    return (await event.read(call.remoteId)) ?? { state: 'missing' };
  }

  async reconcile(call: ReconcileCall<EventText>): Promise<Sighting[]> {
    const event = await this.eventOf(call);
    return event.search(call.aliases);
  }

  private async openBridge(signal: AbortSignal): Promise<Bridge> {
    this.bridge ??= await Bridge.open(this.host, this.config.bridgePath, signal);
    return this.bridge;
  }

  private async eventOf(call: ItemCall<EventText>): Promise<DayEvent> {
    const { calendarIdentifier } = this.config;
    if (calendarIdentifier === undefined) {
      throw new CalendarError('CALENDAR_NOT_CONFIGURED');
    }
    return new DayEvent(await this.openBridge(call.signal), calendarIdentifier, call);
  }
}
