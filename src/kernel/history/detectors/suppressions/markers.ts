import type { Rule } from '../rules/rule.js';
import { RULES } from '../rules/table.js';
import { matchesOf } from '../source/matches.js';
import { REACH, type Source, WIDEST_LINE } from '../source/source.js';

/** Where a rule matched. */
export interface Marker {
  rule: Rule;
  line: number;
  column: number;
}

/** A documentation comment can carry its tag a long way down. */
const LONGEST_COMMENT = 4 * WIDEST_LINE;
const searches = new Map<RegExp, RegExp>();

/** At most one marker for each rule: a line is the unit that `git blame` can date. */
export function markersOn(source: Source, line: number): Marker[] {
  const withReach = source.text.slice(source.startOf(line), source.startOf(line + REACH + 1));
  const markers: Marker[] = [];
  for (const rule of RULES[source.language]) {
    const offset = rule.signal.test(withReach) ? offsetOf(rule, source, line) : undefined;
    if (offset !== undefined) {
      markers.push({ rule, line, column: Math.max(offset - source.startOf(line), 0) });
    }
  }
  return markers;
}

function offsetOf(rule: Rule, source: Source, line: number): number | undefined {
  if (rule.code) {
    return inCode(rule.code, source, line);
  }
  return rule.comment && inComments(rule.comment, source, line);
}

function inCode(pattern: RegExp, source: Source, line: number): number | undefined {
  const start = source.startOf(line);
  for (const match of matchesOf(everywhere(pattern), source.raw(line, REACH))) {
    const offset = start + match.index;
    if (offset < source.startOf(line + 1) && source.isCode(offset)) {
      return offset;
    }
  }
  return undefined;
}

function inComments(pattern: RegExp, source: Source, line: number): number | undefined {
  const spans = source.spansBetween(source.startOf(line), source.startOf(line + 1));
  for (const { start, end } of spans.filter((span) => span.isComment)) {
    const comment = source.text.slice(start, Math.min(end, start + LONGEST_COMMENT));
    for (const match of matchesOf(everywhere(pattern), comment)) {
      if (source.lineAt(start + match.index + match[0].length - 1) === line) {
        return start + match.index;
      }
    }
  }
  return undefined;
}

function everywhere(pattern: RegExp): RegExp {
  const search = searches.get(pattern) ?? new RegExp(pattern, `${pattern.flags}g`);
  searches.set(pattern, search);
  return search;
}
