import type {
  BlockObjectRequest,
  BlockObjectResponse,
  RichTextItemResponse,
} from '@notionhq/client';
import { digest, plainText, richText } from './text.js';

const MOST_BLOCKS_A_REQUEST = 100;

/** Notion takes 500 KB. The rest is left for the properties that go with a new page. */
const MOST_BYTES_A_REQUEST = 300_000;

export interface Block {
  readonly type: 'heading_2' | 'heading_3' | 'paragraph' | 'bulleted_list_item';
  readonly text: string;
  /** Makes the whole text a link. */
  readonly url?: string;
}

function blockRequest({ type, text, url }: Block): BlockObjectRequest {
  return { type, [type]: { rich_text: richText(text, url) } } as unknown as BlockObjectRequest;
}

export function blockDigest({ type, text, url }: Omit<Block, 'type'> & { type: string }): string {
  const link = url !== undefined && URL.canParse(url) ? new URL(url).href : '';
  return digest(`${type} ${link} ${text.trim()}`);
}

/** Equal to `blockDigest` of the block that was sent, for as long as nobody changes it. */
export function remoteBlockDigest(block: BlockObjectResponse): string {
  const contents = block as unknown as Record<string, { rich_text?: RichTextItemResponse[] }>;
  const pieces = contents[block.type]?.rich_text ?? [];
  const url = pieces[0]?.href ?? undefined;
  return blockDigest({ type: block.type, text: plainText(pieces), url });
}

export function inBatches(blocks: readonly Block[]): BlockObjectRequest[][] {
  const batches: BlockObjectRequest[][] = [];
  let bytes = 0;
  for (const request of blocks.map(blockRequest)) {
    const size = Buffer.byteLength(JSON.stringify(request));
    const last = batches.at(-1);
    if (last && last.length < MOST_BLOCKS_A_REQUEST && bytes + size <= MOST_BYTES_A_REQUEST) {
      last.push(request);
      bytes += size;
    } else {
      batches.push([request]);
      bytes = size;
    }
  }
  return batches;
}
