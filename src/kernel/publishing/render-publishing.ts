import { fileURLToPath } from 'node:url';
import type { Problem } from '../../../contracts/index.js';
import { indent } from '../../platform/text.js';
import type { ItemReport } from './item-report.js';
import type { PlannedItem } from './plan.js';

export interface PlanView {
  readonly target: string;
  readonly destination?: string;
  readonly items: readonly Pick<PlannedItem, 'key' | 'action' | 'title' | 'body' | 'problem'>[];
  readonly problem?: Problem;
}

export interface ReportView {
  readonly target: string;
  readonly status: string;
  readonly items: readonly ItemReport[];
  readonly problem?: Problem;
}

export function renderProblem({ message, fix }: Problem): string {
  return `${message}\nFix: ${fix}`;
}

function withProblem(line: string, problem: Problem | undefined): string {
  return problem ? `${line}\n${indent(renderProblem(problem), 4)}` : line;
}

/** Bodies are for a reader who is not also shown the draft. */
export function renderPlan(plan: PlanView, detail: 'titles' | 'bodies'): string {
  const heading = `${plan.target}${plan.destination ? ` → ${plan.destination}` : ': cannot be published to'}`;
  const items = plan.items.map(({ action, title, body, problem }) => {
    const line = withProblem(`${action.padEnd(9)} ${title}`, problem);
    return detail === 'bodies' && action !== 'unchanged' ? `${line}\n\n${indent(body, 4)}\n` : line;
  });
  return [withProblem(heading, plan.problem), ...items.map((item) => indent(item))]
    .join('\n')
    .trimEnd();
}

function inWords(status: string): string {
  return status === 'SYNCED' ? 'published' : status.toLowerCase().replace('_', ' ');
}

function renderItem({ status, written, title, url, problem }: ItemReport): string {
  const state = status === 'SYNCED' ? (written ? 'written' : 'in place') : inWords(status);
  const place = url?.startsWith('file:///') ? fileURLToPath(url) : url;
  return withProblem([state.padEnd(8), title, ...(place ? [place] : [])].join('  '), problem);
}

export function renderReports(reports: readonly ReportView[]): string {
  const blocks = reports.map(({ target, status, items, problem }) => {
    const heading = withProblem(`${target}: ${inWords(status)}`, problem);
    return [heading, ...items.map((item) => indent(renderItem(item)))].join('\n');
  });
  return blocks.join('\n') || 'There are no targets in the config.';
}
