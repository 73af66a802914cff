import type { NotionConfig } from './config.js';
import { TASK_KEY_PREFIX } from './render.js';

export type Field = keyof NotionConfig['workLogProperties'] | keyof NotionConfig['taskProperties'];

/** A `select` is also met by a property of type `status`. */
type PropertyType = 'date' | 'url' | 'rich_text' | 'select';

export interface Requirement {
  readonly field: Field;
  /** The property's name, or its id. */
  readonly name: string;
  readonly type: PropertyType;
  readonly option?: string;
}

/** What DevLog needs of one database, beside the title that every database has. */
export interface Schema {
  readonly label: string;
  readonly referenceKey: 'workLogs' | 'tasks';
  readonly mappingKey: 'workLogProperties' | 'taskProperties';
  readonly requirements: readonly Requirement[];
  /** The items that a problem with this database holds back, if not all. */
  readonly onlyForKeys?: string;
}

function required(
  field: Field,
  name: string | null,
  type: PropertyType,
  option?: string,
): Requirement[] {
  return name === null ? [] : [{ field, name, type, option }];
}

export function workLogSchema({ workLogProperties: names }: NotionConfig): Schema {
  const requirements = [
    ...required('date', names.date, 'date'),
    ...required('repository', names.repository, 'url'),
    ...required('summary', names.summary, 'rich_text'),
    ...required('localId', names.localId, 'rich_text'),
  ];
  return {
    label: 'Work Logs',
    referenceKey: 'workLogs',
    mappingKey: 'workLogProperties',
    requirements,
  };
}

export function taskSchema({ taskProperties: names, taskOptions }: NotionConfig): Schema {
  const requirements = [
    ...required('dueDate', names.dueDate, 'date'),
    ...required('status', names.status, 'select', taskOptions.status),
    ...required('priority', names.priority, 'select', taskOptions.priority),
    ...required('localId', names.localId, 'rich_text'),
  ];
  return {
    label: 'Tasks',
    referenceKey: 'tasks',
    mappingKey: 'taskProperties',
    requirements,
    onlyForKeys: TASK_KEY_PREFIX,
  };
}
