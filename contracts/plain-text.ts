import type { WorkItem, WorkLog, WorkSection } from './work-log.js';

const LINE_END = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;

/** Neither iCalendar nor XML can hold these. */
const UNSTORABLE = /(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/**
 * The whole log, without its date, as text for a person. It has no markup and no control
 * characters, and it is not escaped: do that for your destination.
 */
export function renderPlainText(log: WorkLog): string {
  const blocks = [log.summary.trim(), ...log.sections.map(renderSection)];
  if (log.nextActions.length > 0) {
    const actions = log.nextActions.map((action) => `• ${action.text}`);
    blocks.push(['Next', ...actions].join('\n'));
  }
  return storable(blocks.join('\n\n'));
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

export function storable(text: string): string {
  return text.replace(LINE_END, '\n').replace(UNSTORABLE, '\uFFFD');
}
