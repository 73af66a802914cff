import { appendParagraph, cutLines, lineEndingOf, splice } from './paragraphs.js';
import type { UserFile } from './user-file.js';

/** Lines of ours in a text of someone else's, between two marker lines. */
export class MarkedBlock {
  constructor(
    private readonly opening: string,
    private readonly closing: string,
    private readonly body: readonly string[],
  ) {}

  get lines(): string[] {
    return [this.opening, ...this.body, this.closing];
  }

  isIn(file: UserFile): boolean {
    return this.rangeIn(file) !== undefined;
  }

  writeTo(file: UserFile): void {
    const range = this.rangeIn(file);
    file.text = range
      ? splice(file.text, ...range, this.lines.join(lineEndingOf(file.text)))
      : appendParagraph(file.text, this.lines);
  }

  removeFrom(file: UserFile): void {
    const range = this.rangeIn(file);
    if (range) {
      file.text = cutLines(file.text, ...range);
    }
  }

  private rangeIn(file: UserFile): [number, number] | undefined {
    const openings = offsetsOfLine(file.text, this.opening);
    const closings = offsetsOfLine(file.text, this.closing);
    if (openings.length + closings.length === 0) {
      return undefined;
    }
    const [start = Infinity] = openings;
    const [end = -1] = closings;
    if (openings.length > 1 || closings.length > 1 || end < start) {
      // A guess at where the block ends could delete what the user wrote.
      throw file.invalid(`It must have one line "${this.opening}" and then one "${this.closing}".`);
    }
    return [start, end + this.closing.length];
  }
}

function offsetsOfLine(text: string, line: string): number[] {
  return [...text.matchAll(/\S.*/g)]
    .filter(([found]) => found.trimEnd() === line)
    .map(({ index }) => index);
}
