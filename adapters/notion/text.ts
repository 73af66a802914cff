import { createHash } from 'node:crypto';

/** For one piece of rich text and for a URL, in UTF-16 code units. */
export const MAXIMUM_TEXT_LENGTH = 2000;
export const DIGEST_LENGTH = 8;

interface TextRequest {
  readonly type: 'text';
  readonly text: { readonly content: string; readonly link?: { readonly url: string } };
}

/** Up to the limit, and one short of it where that would part a surrogate pair. */
const PIECE = new RegExp(`[^]{1,${MAXIMUM_TEXT_LENGTH}}(?![\\udc00-\\udfff])`, 'g');

export function richText(text: string, url?: string): TextRequest[] {
  const link = url === undefined ? undefined : { url };
  const pieces = storable(text).match(PIECE) ?? [];
  return pieces.map((content) => ({ type: 'text', text: { content, link } }));
}

export function plainText(pieces: readonly { readonly plain_text: string }[]): string {
  return pieces.map((piece) => piece.plain_text).join('');
}

/** A NUL or half a surrogate pair is not text, and might not come back as it was sent. */
export function storable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[\0\p{Surrogate}]/gu, '\ufffd');
}

/** Blind to the tidying that a service may do by itself, which is no edit. */
export function digest(text: string): string {
  const tidied = storable(text).trim().normalize();
  return createHash('sha256').update(tidied).digest('base64url').slice(0, DIGEST_LENGTH);
}
