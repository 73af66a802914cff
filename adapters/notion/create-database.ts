import { type Client, type CreateDatabaseParameters, isFullDatabase } from '@notionhq/client';
import type { Requirement, Schema } from './schema.js';
import { richText } from './text.js';

type Properties = NonNullable<
  NonNullable<CreateDatabaseParameters['initial_data_source']>['properties']
>;

/** DevLog sets one option, and a person needs the others to move a task along. */
const USUAL_OPTIONS: Partial<Record<Requirement['field'], string[]>> = {
  status: ['TODO', 'IN_PROGRESS', 'DONE'],
  priority: ['LOW', 'MEDIUM', 'HIGH'],
};

function propertyOf({ field, type, option }: Requirement): Properties[string] {
  if (option === undefined) {
    return { [type]: {} } as Properties[string];
  }
  const names = new Set([...(USUAL_OPTIONS[field] ?? []), option]);
  return { select: { options: [...names].map((name) => ({ name })) } };
}

/** Answers with the data source's id, which stays unambiguous if the database gains another. */
export async function createDatabase(
  client: Client,
  pageId: string,
  schema: Schema,
): Promise<string> {
  const properties: Properties = { Name: { title: {} } };
  for (const requirement of schema.requirements) {
    properties[requirement.name] = propertyOf(requirement);
  }
  const database = await client.databases.create({
    parent: { type: 'page_id', page_id: pageId },
    title: richText(schema.label),
    initial_data_source: { properties },
  });
  const source = isFullDatabase(database) ? database.data_sources[0] : undefined;
  return (source ?? database).id;
}
