import { parse } from 'dotenv';
import { scrub } from '../../../platform/scrub.js';
import { invalidSource, readSource } from '../source-files.js';

const NOTION_ID = /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$|^https:\/\/\S+$/i;

export interface NotionIds {
  readonly workLogs: string;
  readonly tasks?: string;
}

/** Only the ids leave this function. The token stays in the file. */
export async function readNotionIds(path: string): Promise<NotionIds> {
  const text = await readSource(path);
  if (text === undefined) {
    throw invalidSource(`There is no ${path}.`, "Name the .env in Local DevLog's checkout.");
  }
  const variables = parse(text);
  const workLogs = idOf('NOTION_WORKLOGS', variables, path);
  if (workLogs === undefined) {
    const message = `${path} sets neither NOTION_WORKLOGS_DATA_SOURCE_ID nor NOTION_WORKLOGS_DATABASE_ID.`;
    throw invalidSource(message, "Name the .env in Local DevLog's checkout, or leave out --env.");
  }
  return { workLogs, tasks: idOf('NOTION_TASKS', variables, path) };
}

function idOf(prefix: string, variables: Record<string, string>, path: string): string | undefined {
  const valueOf = (name: string): string => variables[name]?.trim() ?? '';
  const name = [`${prefix}_DATA_SOURCE_ID`, `${prefix}_DATABASE_ID`].find(valueOf);
  if (name === undefined) {
    return undefined;
  }
  const value = valueOf(name);
  if (!NOTION_ID.test(value) || scrub(value) !== value) {
    // The value is not repeated, since it may be a token in the wrong place.
    throw invalidSource(`${name} in ${path} is not a Notion id.`, 'Correct it, or empty it.');
  }
  return value;
}
