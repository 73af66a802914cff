import type { VNode } from 'preact';
import { addDays, formatDate } from '../format.js';
import { IconLink } from '../parts/button.js';
import { ViewHead } from '../parts/view-head.js';
import { linkTo } from '../route.js';

interface DayHeadProps {
  readonly date: string | undefined;
  readonly today: string | undefined;
}

export function DayHead({ date, today }: DayHeadProps): VNode {
  const toToday = (
    <a class="button" href={linkTo('day')}>
      Today
    </a>
  );
  if (date === undefined || !/^\d{4}-\d\d-\d\d$/.test(date) || Number.isNaN(Date.parse(date))) {
    return (
      <ViewHead eyebrow="Work log" title={date === undefined ? 'Today' : 'Day'}>
        {toToday}
      </ViewHead>
    );
  }
  const weekday = formatDate(date, { weekday: 'long' });
  return (
    <ViewHead
      eyebrow={date === today ? `Today · ${weekday}` : weekday}
      title={formatDate(date, { dateStyle: 'long' })}
    >
      <IconLink icon="previous" label="Previous day" href={linkTo('day', addDays(date, -1))} />
      {toToday}
      <IconLink icon="next" label="Next day" href={linkTo('day', addDays(date, 1))} />
    </ViewHead>
  );
}
