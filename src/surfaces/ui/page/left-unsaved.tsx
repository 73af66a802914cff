import type { VNode } from 'preact';
import { shortDate } from '../format.js';
import { Notice } from '../parts/notice.js';
import { linkTo } from '../route.js';
import { unsavedDates } from '../unsaved.js';

/** Leads back to text that would otherwise be forgotten, and lost with the tab. */
export function LeftUnsaved(): VNode | null {
  const dates = unsavedDates();
  if (dates.length === 0) {
    return null;
  }
  const links = dates.map((date) => (
    <a key={date} class="button" href={linkTo('day', date)}>
      {shortDate(date)}
    </a>
  ));
  return (
    <Notice tone="caution" action={links}>
      You left text that is not saved yet.
    </Notice>
  );
}
