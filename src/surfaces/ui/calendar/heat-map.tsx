import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { addDays, formatDate } from '../format.js';
import { Icon } from '../parts/icon.js';
import { linkTo } from '../route.js';
import { type Calendar, describeDay, HEAT_LEVELS, heatScale, type Stage, STAGES } from './days.js';

const STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -7,
  ArrowDown: 7,
};

/** The year is one stop for the Tab key, and the arrow keys move within it. */
export function HeatMap({ calendar }: { calendar: Calendar }): VNode {
  const { year, today } = calendar;
  const map = useRef<HTMLDivElement>(null);
  const days = new Map(calendar.days.map((day) => [day.date, day]));
  const heatOf = useMemo(() => heatScale(calendar.days), [calendar]);
  const entrance = today.startsWith(String(year)) ? today : `${year}-01-01`;

  function onKeyDown(event: KeyboardEvent, date: string): void {
    const step = STEPS[event.key];
    if (step !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      const link = linkTo('day', addDays(date, step));
      map.current?.querySelector<HTMLElement>(`[href="${link}"]`)?.focus();
    }
  }
  function cellOf(date: string): VNode {
    const day = days.get(date);
    const label = describeDay(date, day);
    return (
      <a
        class={`cell heat-${heatOf(day)}`}
        href={linkTo('day', date)}
        title={label}
        aria-label={label}
        aria-current={date === today ? 'date' : undefined}
        tabIndex={date === entrance ? 0 : -1}
        style={{ gridColumn: new Date(date).getUTCDay() || 7 }}
        onKeyDown={(event) => onKeyDown(event, date)}
      >
        {Number(date.slice(8))}
        {day?.stage && <StageMark stage={day.stage} />}
      </a>
    );
  }
  return (
    <section class="card panel" aria-label="Activity by day">
      <Legend />
      <div class="months" ref={map}>
        {monthsOf(year).map((dates) => (
          <div>
            <h2>{formatDate(dates[0] ?? '', { month: 'long' })}</h2>
            <div class="month">
              {['M', 'T', 'W', 'T', 'F', 'S', 'S'].map((letter) => (
                <span class="weekday" aria-hidden="true">
                  {letter}
                </span>
              ))}
              {dates.map(cellOf)}
            </div>
          </div>
        ))}
      </div>
    </section>
  );
}

function monthsOf(year: number): string[][] {
  return Array.from({ length: 12 }, (_month, month) => {
    const first = new Date(Date.UTC(year, month, 1)).toISOString();
    const length = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
    return Array.from({ length }, (_day, days) => addDays(first, days));
  });
}

export function StageMark({ stage }: { stage: Stage }): VNode {
  return (
    <span class={`stage ${stage}`}>
      <Icon name={STAGES[stage].icon} />
    </span>
  );
}

function Legend(): VNode {
  return (
    <div class="legend hint">
      {Object.entries(STAGES).map(([stage, { label }]) => (
        <span>
          <StageMark stage={stage as Stage} /> {label}
        </span>
      ))}
      <span class="scale">
        Quiet
        {HEAT_LEVELS.map((level) => (
          <i class={`heat-${level}`} />
        ))}
        Busy
      </span>
    </div>
  );
}
