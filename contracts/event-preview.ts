import type { Item } from './delivery.js';
import type { WorkItem, WorkLog, WorkSection } from './work-log.js';

/** The words of a calendar event. Both are plain text. */
export interface EventText {
  readonly title: string;
  readonly notes: string;
}

const LINE_END = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;

/** Neither iCalendar nor the XML that carries it can hold these. */
const UNSTORABLE = /(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** The day as one calendar event. In `title`, `{date}` stands for the work date. */
export function previewEvent(log: WorkLog, title = 'Work log, {date}'): Item<EventText> {
  const blocks = [log.summary.trim(), ...log.sections.map(renderSection)];
  if (log.nextActions.length > 0) {
    const actions = log.nextActions.map((action) => `• ${action.text}`);
    blocks.push(['Next', ...actions].join('\n'));
  }
  const payload = {
    title: storable(title.replaceAll('{date}', log.workDate)),
    notes: storable(blocks.join('\n\n')),
  };
  return { key: 'log', title: payload.title, body: payload.notes, payload };
}

function renderSection({ repository, items }: WorkSection): string {
  const name = repository?.name ?? 'Other work';
  const heading = repository?.url === undefined ? name : `${name} (${repository.url})`;
  return [heading, ...items.flatMap(renderItem)].join('\n');
}

function renderItem({ title, details }: WorkItem): string[] {
  const lines = details.trim() === '' ? [] : storable(details.trim()).split('\n');
  return [`• ${title}`, ...lines.map((line) => `  ${line}`.trimEnd())];
}

function storable(text: string): string {
  return text.replace(LINE_END, '\n').replace(UNSTORABLE, '\uFFFD');
}
