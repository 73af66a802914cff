/** What CommonMark, GitHub or Obsidian would act on inside a line. The rest stays readable. */
const INLINE_MARKUP = new RegExp(
  [
    /[\\`*[\]<$~|^]/u,
    /&(?=#?\w+;)/u,
    // An underscore inside a word, as in snake_case, is plain text.
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    // Obsidian makes a tag of "#name", and leaves "#123" alone.
    /#(?!\d+(?![\p{L}\p{N}_/-]))/u,
    // Obsidian's %%comments%% and ==highlights==, and Templater's commands.
    /%(?=%)|(?<=[%<])%|=(?==)|(?<==)=/u,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gu',
);

/** Makes one line read as the text that it is, wherever in a block it stands. */
export function escapeLine(line: string): string {
  return line
    .trim()
    .replace(INLINE_MARKUP, '\\$&')
    .replace(/^[-+>=:]/, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

/** As `escapeLine`, for text in which a leading `- ` makes a list entry. */
export function escapeLines(text: string): string[] {
  return text.split(/\r\n|\r|\n/).map((line) => {
    const entry = /^\s*- (.*)$/s.exec(line)?.[1];
    return entry?.trim() ? `- ${escapeLine(entry)}` : escapeLine(line);
  });
}
