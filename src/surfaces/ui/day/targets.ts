import type { Problem } from '../call.js';
import type { Output } from '../tools.js';

export type Plan = Output<'plan_day'>['plans'][number];
export type Standing = Output<'get_publication_status'>['targets'][number];

export interface TargetItem {
  readonly key: string;
  readonly title: string;
  /** What publishing would do with it. */
  readonly planned?: Plan['items'][number];
  /** How the approved version of it stands at the destination. */
  readonly report?: Standing['items'][number];
}

export interface TargetView {
  readonly name: string;
  readonly destination?: string;
  readonly problem?: Problem;
  readonly withheld?: Plan['withheld'];
  readonly items: readonly TargetItem[];
}

/** Joins each target's plan with its status. */
export function joinTargets(plans: readonly Plan[], standings: readonly Standing[]): TargetView[] {
  return plans.map(({ target, items, ...plan }) => {
    const reports = standings.find((standing) => standing.target === target)?.items ?? [];
    const planned = items.map((item) => {
      const report = reports.find(({ key }) => key === item.key);
      return { key: item.key, title: item.title, planned: item, report };
    });
    const others = reports
      .filter(({ key }) => !items.some((item) => item.key === key))
      .map((report) => ({ key: report.key, title: report.title, report }));
    return { ...plan, name: target, items: [...planned, ...others] };
  });
}

export function willWrite({ planned }: TargetItem): boolean {
  return planned !== undefined && planned.action !== 'unchanged' && planned.action !== 'blocked';
}
