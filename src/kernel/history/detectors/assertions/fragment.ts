/** Code, and the same code with its literals blanked. Offsets in one hold in the other. */
export interface Fragment {
  code: string;
  skeleton: string;
}

export interface Call {
  head: string;
  operands: Fragment[];
  tail: Fragment;
}

export function cut({ code, skeleton }: Fragment, start: number, end?: number): Fragment {
  return { code: code.slice(start, end), skeleton: skeleton.slice(start, end) };
}

export function compact(code: string): string {
  return code
    .replace(/[\s;]+/g, '')
    .replace(/'/g, '"')
    .replace(/,(?=[)\]}])/g, '');
}

export function depthChange(character: string): number {
  if (character === '(' || character === '[' || character === '{') {
    return 1;
  }
  return character === ')' || character === ']' || character === '}' ? -1 : 0;
}

/** Splits at the first pair of parentheses. */
export function callOf(fragment: Fragment): Call {
  const open = fragment.skeleton.indexOf('(');
  if (open < 0) {
    return { head: fragment.code, operands: [], tail: cut(fragment, 0, 0) };
  }
  const { items, end } = listOf(cut(fragment, open + 1));
  return {
    head: fragment.code.slice(0, open),
    operands: items,
    tail: cut(fragment, open + end + 2),
  };
}

/** The items between commas, up to the bracket that closes the list. */
export function listOf(fragment: Fragment): { items: Fragment[]; end: number } {
  const { skeleton } = fragment;
  const items: Fragment[] = [];
  let start = 0;
  let end = 0;
  for (let depth = 0; end < skeleton.length; end += 1) {
    const character = skeleton.charAt(end);
    depth += depthChange(character);
    if (depth < 0) {
      break;
    }
    if (depth === 0 && character === ',') {
      items.push(cut(fragment, start, end));
      start = end + 1;
    }
  }
  items.push(cut(fragment, start, end));
  return { items: items.filter(({ code }) => code.trim() !== ''), end };
}

/** Underscores in place of whatever is in brackets. It stops at a bracket that it did not open. */
export function topLevel(skeleton: string): string {
  let outline = '';
  let depth = 0;
  for (const character of skeleton) {
    depth += depthChange(character);
    if (depth < 0) {
      break;
    }
    outline += depth === 0 ? character : '_';
  }
  return outline;
}
