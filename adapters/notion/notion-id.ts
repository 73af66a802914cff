import { extractNotionId } from '@notionhq/client';
import { configError } from './failure.js';

const TRAILING_ID = /(?:^|[/-])([\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/?$/i;

/**
 * Only a link's path counts. Given a whole link, the SDK would pick a row that was open in the
 * side peek (`?p=`) over its database, and would miss an id that has dashes.
 */
export function parseNotionId(reference: string, label: string): string {
  const path = reference.trim().replace(/[?#].*$/s, '');
  const id = extractNotionId(TRAILING_ID.exec(path)?.[1] ?? '');
  if (id === null) {
    // The value is not repeated, since it may be a token pasted in the wrong place.
    throw configError(
      `What was given for the ${label} is neither a Notion id nor a link that holds one.`,
      'Open it in Notion as a full page, choose "Copy link", and use that link.',
    );
  }
  return id;
}
