import type { Source } from './source.js';

/** How far the search for a neighbouring or enclosing line goes. */
const FARTHEST = 60;
/** The rest of a header that began on an earlier line. */
const CONTINUATION = /^\s*(?:\{\s*$|\)|$)/;

export function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

/** The code of the lines that enclose this one, innermost first, going by indentation. */
export function* enclosingLines(source: Source, line: number): Generator<string> {
  let indent = indentOf(source.raw(line));
  for (let above = line - 1; above >= Math.max(line - FARTHEST, 0) && indent > 0; above -= 1) {
    const raw = source.raw(above);
    if (indentOf(raw) < indent && !CONTINUATION.test(source.code(above))) {
      indent = indentOf(raw);
      yield source.code(above);
    }
  }
}

/** The code of the nearest line in one direction that holds a word. */
export function neighbour(source: Source, line: number, step: 1 | -1): string {
  for (let distance = 1; distance <= FARTHEST; distance += 1) {
    const other = line + step * distance;
    const code = other >= 0 && other < source.lineCount ? source.code(other) : '';
    if (/\w/.test(code)) {
      return code;
    }
  }
  return '';
}
