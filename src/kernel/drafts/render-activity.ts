import { count, listed } from '../../platform/text.js';
import type { Activity } from '../capture/activity.js';

export function renderActivity({ date, commits, activities, notes }: Activity): string {
  const amounts = [
    count(commits.length, 'commit'),
    count(activities.length, 'push'),
    count(notes.length, 'note'),
  ];
  return `${date}: ${listed(amounts)}.`;
}
