export function lineEndingOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function splice(text: string, start: number, end: number, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** A text that had no final line break gets none, which is how `cutLines` can restore it exactly. */
export function appendParagraph(text: string, lines: readonly string[]): string {
  const ending = lineEndingOf(text);
  const paragraph = lines.join(ending);
  if (text === '') {
    return paragraph + ending;
  }
  return text.endsWith('\n')
    ? text + ending + paragraph + ending
    : text + ending + ending + paragraph;
}

/** Removes the lines that the range touches, and the blank line that set them apart. */
export function cutLines(text: string, start: number, end: number): string {
  const before = text.slice(0, text.lastIndexOf('\n', start) + 1);
  const lineBreak = text.indexOf('\n', end);
  if (lineBreak === -1) {
    // Both breaks are of one kind. A lone CR before them is the user's own.
    return before.replace(before.endsWith('\r\n') ? /(?:\r\n){1,2}$/ : /\n{1,2}$/, '');
  }
  return before.replace(/(?<=^|\n)\r?\n$/, '') + text.slice(lineBreak + 1);
}
