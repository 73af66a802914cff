import type { ServiceClass } from '../operation.js';
import { ReminderStore } from './agents/reminder-store.js';
import { Reminders } from './agents/reminders.js';
import { SharedGate } from './agents/shared-gate.js';
import { Blockers } from './blockers.js';
import { Briefer } from './briefing/briefer.js';
import { PreferenceStore } from './briefing/preference-store.js';
import { CommitLinks } from './decisions/commit-links.js';
import { Decisions } from './decisions/decisions.js';
import { FileDecisions } from './decisions/file-decisions.js';
import { Reverts } from './decisions/reverts.js';
import { WorkActivity } from './evidence/work-activity.js';
import { Details } from './finding/details.js';
import { Finder } from './finding/finder.js';
import { Records } from './records/records.js';
import { WorkStore } from './records/work-store.js';
import { Retention } from './retention.js';
import { Progress } from './tasks/progress.js';
import { Tasks } from './tasks/tasks.js';
import { Workflows } from './workflows.js';
import { Workplaces } from './workplaces.js';

export const WORK_SERVICES: readonly ServiceClass[] = [
  ...[Records, WorkStore, Workflows, Workplaces, Tasks, Progress, Blockers, Details, Finder],
  ...[CommitLinks, Decisions, FileDecisions, Reverts, Retention, WorkActivity],
  ...[Briefer, PreferenceStore, Reminders, ReminderStore, SharedGate],
];
