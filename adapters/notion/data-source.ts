import {
  type Client,
  type DataSourceObjectResponse,
  isFullDatabase,
  isFullDataSource,
} from '@notionhq/client';
import { ProblemError } from '../../contracts/index.js';
import { configError, hasStatus, SHARING_FIX } from './failure.js';
import { parseNotionId } from './notion-id.js';
import type { Schema } from './schema.js';

/** A database id and a data source id look alike, so only Notion can tell which one was given. */
export async function resolveDataSource(
  client: Client,
  reference: string,
  schema: Schema,
): Promise<DataSourceObjectResponse> {
  const id = parseNotionId(reference, `${schema.label} database`);
  const source =
    (await unlessAbsent(client.dataSources.retrieve({ data_source_id: id }))) ??
    (await client.dataSources.retrieve({ data_source_id: await onlySourceOf(client, id, schema) }));
  if (!isFullDataSource(source)) {
    throw notFound(schema, id);
  }
  if (source.in_trash) {
    throw new ProblemError({
      code: 'OBJECT_NOT_FOUND',
      message: `The ${schema.label} database is in Notion's trash.`,
      fix: 'Restore it, or choose another with `devlog setup notion`.',
    });
  }
  return source;
}

async function onlySourceOf(client: Client, id: string, schema: Schema): Promise<string> {
  const database = await unlessAbsent(client.databases.retrieve({ database_id: id }));
  const sources = database && isFullDatabase(database) ? database.data_sources : [];
  const [first] = sources;
  if (!first) {
    throw notFound(schema, id);
  }
  if (sources.length > 1) {
    const choices = sources.map((source) => `${source.id} ("${source.name}")`).join(', ');
    throw configError(
      `The ${schema.label} database has ${sources.length} data sources. Which one is meant?`,
      `Set "${schema.referenceKey}" to one of: ${choices}.`,
    );
  }
  return first.id;
}

/** Notion answers 400 for the id of another kind of object, such as a page. */
async function unlessAbsent<Value>(request: Promise<Value>): Promise<Value | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 400, 404)) {
      return undefined;
    }
    throw error;
  }
}

function notFound({ label }: Schema, id: string): ProblemError {
  return new ProblemError({
    code: 'OBJECT_NOT_FOUND',
    message: `The ${label} database ${id} is not shared with the integration, or is no database.`,
    fix: SHARING_FIX,
  });
}
