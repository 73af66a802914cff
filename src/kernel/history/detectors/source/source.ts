import { scrub } from '../../../../platform/scrub.js';
import { clip, singleLine } from '../../../../platform/text.js';
import type { Language } from '../types.js';
import { Lexer, type Span } from './lexer.js';

/** A rule reads its own line and at most this many after it. */
export const REACH = 4;
/** Code beyond this column is not read, which bounds the work for a minified line. */
export const WIDEST_LINE = 1000;
const LONGEST_TEXT = 160;

/**
 * One version of a file, lexed no further than it is read. The text is Latin-1, which decodes
 * by copying and keeps offsets equal to byte offsets. Lines count from 0.
 */
export class Source {
  readonly text: string;
  private readonly lineStarts = [0];
  private readonly lexer: Lexer;

  constructor(
    readonly content: Buffer,
    readonly language: Language,
  ) {
    const text = content.toString('latin1');
    this.text = text.replace(/^\xef\xbb\xbf/, '   ');
    this.lexer = new Lexer(this.text, language);
    for (let index = text.indexOf('\n'); index >= 0; index = text.indexOf('\n', index + 1)) {
      this.lineStarts.push(index + 1);
    }
  }

  get lineCount(): number {
    return this.lineStarts.length;
  }

  lineAt(offset: number): number {
    return firstWhere(this.lineCount, (line) => this.startOf(line) > offset) - 1;
  }

  startOf(line: number): number {
    return this.lineStarts[line] ?? this.text.length;
  }

  /** The line as written, followed by `extraLines` more. */
  raw(line: number, extraLines = 0): string {
    const start = this.startOf(line);
    const end = Math.min(this.startOf(line + extraLines + 1), start + WIDEST_LINE);
    return this.text.slice(start, end);
  }

  /** Like `raw`, with spaces in place of comments. */
  code(line: number, extraLines = 0): string {
    return this.blanked(line, extraLines, (span, piece) =>
      span.isComment ? spaces(piece) : piece,
    );
  }

  /** Like `code`, with each literal reduced to as many double quotes as it has characters. */
  skeleton(line: number, extraLines = 0): string {
    return this.blanked(line, extraLines, (span, piece) =>
      span.isComment ? spaces(piece) : '"'.repeat(piece.length),
    );
  }

  /** The quote that opens a literal counts as code, so that a rule can match a JSON key. */
  isCode(offset: number): boolean {
    const [span] = this.spansBetween(offset, offset + 1);
    return !span || (span.start === offset && !span.isComment);
  }

  spansBetween(start: number, end: number): Span[] {
    this.lexer.advanceTo(end);
    const { spans } = this.lexer;
    const first = firstWhere(spans.length, (index) => (spans[index]?.end ?? 0) > start);
    let last = first;
    while (last < spans.length && (spans[last]?.start ?? end) < end) {
      last += 1;
    }
    return spans.slice(first, last);
  }

  private blanked(
    line: number,
    extraLines: number,
    blank: (span: Span, piece: string) => string,
  ): string {
    const start = this.startOf(line);
    const raw = this.raw(line, extraLines);
    let result = '';
    for (const span of this.spansBetween(start, start + raw.length)) {
      result += raw.slice(result.length, Math.max(span.start - start, 0));
      result += blank(span, raw.slice(result.length, span.end - start));
    }
    return result + raw.slice(result.length);
  }
}

/** Text of a `Source` as it may be stored. Scrubbed first, as a cut could disguise a secret. */
export function displayed(latin1: string): string {
  const text = singleLine(Buffer.from(latin1, 'latin1').toString());
  return clip(scrub(text), LONGEST_TEXT);
}

function spaces(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** Binary search: the first index for which `holds` is true, or `length`. */
function firstWhere(length: number, holds: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}
