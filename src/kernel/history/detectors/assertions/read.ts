import { matchesOf } from '../source/matches.js';
import { REACH, type Source } from '../source/source.js';
import type { Language } from '../types.js';
import { compact, cut, depthChange, type Fragment } from './fragment.js';
import { type Style, STYLES } from './styles.js';

export interface Assertion {
  style: Style;
  line: number;
  /** The line up to the match. */
  lead: Fragment;
  /** From the match to the end of its statement. */
  statement: Fragment;
  /** The same for two assertions that differ only in layout. */
  key: string;
}

/** More than this on one line is minified code. */
const MOST_ON_A_LINE = 8;

export function stylesOf(language: Language): Style[] {
  return STYLES.filter(({ languages }) => languages?.includes(language) ?? true);
}

export function assertionsOn(source: Source, lines: readonly number[]): Assertion[] {
  const styles = stylesOf(source.language);
  const assertions: Assertion[] = [];
  for (const line of lines) {
    const skeleton = source.skeleton(line);
    for (const style of styles) {
      const matches = style.signal.test(skeleton) ? matchesOf(style.pattern, skeleton) : [];
      for (const { index } of matches.slice(0, MOST_ON_A_LINE)) {
        assertions.push(assertionAt(source, line, index, style, skeleton));
      }
    }
  }
  return assertions;
}

function assertionAt(
  source: Source,
  line: number,
  column: number,
  style: Style,
  skeleton: string,
): Assertion {
  // Most end on their own line, and reading on would be most of their cost.
  const goesOn =
    statementEnd(skeleton, column, style) === skeleton.length ||
    (style.shape !== 'opaque' && /^\s*(?:[./#]|$)/.test(source.raw(line + 1)));
  const lines = goesOn
    ? { code: source.code(line, REACH), skeleton: source.skeleton(line, REACH) }
    : { code: source.code(line), skeleton };
  const lead = cut(lines, 0, column);
  const statement = cut(lines, column, statementEnd(lines.skeleton, column, style));
  const key = compact(style.shape === 'suffix' ? lead.code + statement.code : statement.code);
  return { style, line, lead, statement, key };
}

/** An opaque assertion is one call. Any other goes on while the next line starts with a dot. */
function statementEnd(skeleton: string, start: number, { shape }: Style): number {
  let depth = 0;
  for (let index = start; index < skeleton.length; index += 1) {
    const character = skeleton.charAt(index);
    depth += depthChange(character);
    if (depth < 0 || (depth === 0 && character === ';')) {
      return index;
    }
    if (depth === 0 && character === ')' && shape === 'opaque') {
      return index + 1;
    }
    if (depth === 0 && character === '\n' && !/^\s*\./.test(skeleton.slice(index))) {
      return index;
    }
  }
  return skeleton.length;
}
