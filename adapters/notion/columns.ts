import type { DataSourceObjectResponse } from '@notionhq/client';
import * as z from 'zod';
import type { HostCache, Problem } from '../../contracts/index.js';
import type { Field, Requirement, Schema } from './schema.js';

type Property = DataSourceObjectResponse['properties'][string];

/** Addressed by id, which a rename leaves as it is. */
export interface Column {
  readonly id: string;
  readonly name: string;
  readonly type: Property['type'];
  /** Naming an option that has gone would add it to the schema. An id cannot. */
  readonly optionId?: string;
}

export type Columns = Partial<Record<Field | 'title', Column>>;

export interface Mismatch {
  readonly property: string;
  readonly expected: string;
  readonly actual: string | null;
}

const REMEMBER_MS = 365 * 24 * 60 * 60 * 1000;
const TYPE_LABELS = { date: 'Date', url: 'URL', rich_text: 'Text', select: 'Select or Status' };
const idsByName = z.record(z.string(), z.string()).catch(() => ({}));

/** Ids are remembered by name, so that a property that was found once is found after a rename. */
export async function matchColumns(
  source: DataSourceObjectResponse,
  schema: Schema,
  cache: HostCache,
): Promise<{ columns: Columns; problems: Problem[]; mismatches: Mismatch[] }> {
  const cacheKey = `property-ids:${schema.referenceKey}:${source.id}`;
  const remembered = idsByName.parse(await cache.get(cacheKey));
  const properties = Object.values(source.properties);
  const columns: Columns = { title: properties.find(({ type }) => type === 'title') };
  const problems: Problem[] = [];
  const mismatches: Mismatch[] = [];
  for (const requirement of schema.requirements) {
    const property = findProperty(properties, requirement.name, remembered[requirement.name]);
    const match = matchColumn(property, requirement, schema, columns);
    if ('fix' in match) {
      problems.push({ code: 'SCHEMA_MISMATCH', ...match });
      mismatches.push(mismatchOf(requirement, property));
    } else {
      columns[requirement.field] = match;
      remembered[requirement.name] = match.id;
    }
  }
  await cache.set(cacheKey, remembered, REMEMBER_MS);
  return { columns, problems, mismatches };
}

function mismatchOf({ name, type, option }: Requirement, property?: Property): Mismatch {
  const expected = option === undefined ? type : `${type} option ${option}`;
  return { property: name, expected, actual: property?.type ?? null };
}

function findProperty(all: Property[], wanted: string, knownId?: string): Property | undefined {
  return (
    all.find(({ id, name }) => name === wanted || id === wanted) ??
    all.find(({ id }) => id === knownId) ??
    all.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())
  );
}

function matchColumn(
  property: Property | undefined,
  { field, name, type, option }: Requirement,
  { label, mappingKey }: Schema,
  taken: Columns,
): Column | Omit<Problem, 'code'> {
  const remap = `set "${mappingKey}.${field}" in the config to another property's name.`;
  if (!property) {
    const fix = `Add it in Notion with the type ${TYPE_LABELS[type]}, or ${remap}`;
    return { message: `${label} has no property "${name}".`, fix };
  }
  const subject = `The property "${property.name}" of ${label}`;
  if ((property.type === 'status' ? 'select' : property.type) !== type) {
    const fix = `Change its type to ${TYPE_LABELS[type]} in Notion, or ${remap}`;
    return { message: `${subject} has the type ${property.type}.`, fix };
  }
  if (Object.values(taken).some(({ id }) => id === property.id)) {
    return { message: `${subject} is mapped twice.`, fix: `Give each value its own: ${remap}` };
  }
  const options = optionsOf(property);
  const optionId = options.find((candidate) => candidate.name === option)?.id;
  if (option !== undefined && optionId === undefined) {
    const offered = options.map((candidate) => `"${candidate.name}"`).join(', ') || 'none yet';
    const fix = `Add it in Notion, or set "taskOptions.${field}" to one that it has: ${offered}.`;
    return { message: `${subject} has no option "${option}".`, fix };
  }
  return { id: property.id, name: property.name, type: property.type, optionId };
}

export function describeProperties({ properties }: DataSourceObjectResponse): object {
  const entries = Object.values(properties).map((property) => {
    const { id, name, type } = property;
    const options = optionsOf(property).map((option) => option.name);
    return [name, { id, type, ...(options.length > 0 && { options }) }] as const;
  });
  return Object.fromEntries(entries);
}

function optionsOf(property: Property): readonly { id: string; name: string }[] {
  if (property.type === 'status') {
    return property.status.options;
  }
  return property.type === 'select' ? property.select.options : [];
}
