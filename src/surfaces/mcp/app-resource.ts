import { readFile } from 'node:fs/promises';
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

export async function readApp(program: Program, uri: string): Promise<ReadResourceResult> {
  if (uri !== REVIEW_APP_URI) {
    const message = `The only resource is ${REVIEW_APP_URI}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const text = await readFile(join(program.directory, 'ui', 'app.html'), 'utf8');
  return { contents: [{ ...DOCUMENT, text }] };
}
