import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CallOptions } from '../call.js';
import { type Load, useLoad } from '../use-load.js';
import { Button } from './button.js';

interface Page {
  readonly nextCursor?: string;
}

export interface Pages<Each> extends Load<[Each, ...Each[]]> {
  /** Absent once the last page is in. */
  readonly more?: () => void;
}

/** Reads from the first page each time, since a cursor is only good while nothing has changed. */
export function usePages<Each extends Page>(
  read: (cursor: string | undefined, options: CallOptions) => Promise<Each>,
  inputs: readonly unknown[],
  step = 1,
): Pages<Each> {
  const [wanted, setWanted] = useState(step);
  async function readPages(options: CallOptions): Promise<[Each, ...Each[]]> {
    let page = await read(undefined, options);
    const pages: [Each, ...Each[]] = [page];
    while (page.nextCursor !== undefined && pages.length < wanted) {
      page = await read(page.nextCursor, options);
      pages.push(page);
    }
    return pages;
  }
  const load = useLoad(readPages, [...inputs, wanted]);
  const hasMore = load.data?.at(-1)?.nextCursor !== undefined;
  return { ...load, more: hasMore ? () => setWanted(wanted + step) : undefined };
}

interface MoreProps {
  readonly pages: Pick<Pages<unknown>, 'more' | 'isLoading'>;
  readonly children?: ComponentChildren;
}

export function More({ pages, children = 'Show more' }: MoreProps): VNode | null {
  return pages.more ? (
    <Button look="quiet" isOff={pages.isLoading} onClick={pages.more}>
      {children}
    </Button>
  ) : null;
}
