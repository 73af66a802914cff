import type { ServiceClass } from '../operation.js';
import { ActivityCounts } from './activity-counts.js';
import { Calendar } from './calendar.js';
import { DayOverview } from './day-overview.js';
import { Workspace } from './workspace.js';

export const OVERVIEW_SERVICES: readonly ServiceClass[] = [
  ActivityCounts,
  Calendar,
  DayOverview,
  Workspace,
];
