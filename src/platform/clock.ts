export class Clock {
  now(): Date {
    return new Date();
  }

  /** As times are stored and reported: ISO 8601 in UTC, which sorts as text. */
  timestamp(offsetMs = 0): string {
    return new Date(this.now().getTime() + offsetMs).toISOString();
  }
}
