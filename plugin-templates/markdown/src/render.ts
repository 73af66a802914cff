import type { WorkItem, WorkLog, WorkSection } from 'devlog-hub/contracts';

export function renderLog({ workDate, summary, sections, nextActions }: WorkLog): string {
  const blocks = [`# Work log, ${workDate}`, escape(summary), ...sections.flatMap(renderSection)];
  if (nextActions.length > 0) {
    blocks.push('## Next', nextActions.map(({ text }) => `- ${escape(text)}`).join('\n'));
  }
  return blocks.join('\n\n');
}

function renderSection({ repository, items }: WorkSection): string[] {
  return [`## ${escape(repository?.name ?? 'Other work')}`, ...items.map(renderItem)];
}

function renderItem({ title, details }: WorkItem): string {
  return `- ${escape(title)}\n\n${escape(details).replace(/^(?=.)/gm, '  ')}`.trimEnd();
}

/** A commit subject must not become a link, a heading or HTML. Lists stay lists. */
function escape(text: string): string {
  return text
    .replace(/[\\`*_[\]<>&#|~]/g, '\\$&')
    .replace(/^[ \t]+/gm, '')
    .replace(/^(?:=|-(?! +\w))/gm, '\\$&');
}
