import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
} from '@modelcontextprotocol/server';
import { REVIEW_APP_URI } from '../../app/review-app.js';
import type { Program } from '../program.js';

const DOCUMENT = {
  uri: REVIEW_APP_URI,
  mimeType: 'text/html;profile=mcp-app',
  // No domain and no permission: the document holds all that it needs.
  _meta: { ui: { csp: { connectDomains: [], resourceDomains: [] }, prefersBorder: true } },
};

export const APP_RESOURCE = {
  ...DOCUMENT,
  name: 'review',
  description: 'Shows a daily draft for the user to edit, reject or approve.',
};

/** Not with `node:fs/promises`, which every start of the server would then have to load. */
export function readApp(program: Program, uri: string): ReadResourceResult {
  if (uri !== REVIEW_APP_URI) {
    const message = `The only resource is ${REVIEW_APP_URI}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const text = readFileSync(join(program.directory, 'ui', 'app.html'), 'utf8');
  return { contents: [{ ...DOCUMENT, text }] };
}
