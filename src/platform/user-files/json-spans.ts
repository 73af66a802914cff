// jsonc-parser's tree has a node for every value, and its scanner takes some 32 bytes for each space
// of a run. A client's settings may be tens of MiB, of which DevLog needs a few members.

/** A stretch of a JSON text, which may have comments. */
export interface Span {
  readonly offset: number;
  readonly end: number;
}

/** From its key, if it is in an object, to the end of its value. */
export interface Member extends Span {
  readonly key: string | number;
  readonly value: Span;
}

const GAP = /[ \t\r\n]*/y;
/** A comment, a number or literal, or any one character. */
const UNQUOTED = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)|[^ \t\r\n"{}[\],:/]+|[^]/y;
const UNESCAPED = /[^"\\]*/y;
const SPACES = /[ \t]*/y;
const START_OF_LONG_RUN = /(?<![ \t])[ \t]{1000}/g;
/** All up to the next bracket, string or comment. */
const SHAPELESS = /[^"{}[\]/]*/y;

/** The first token from there on that is no comment. At the end of the text it is empty. */
export function tokenFrom(text: string, offset: number): Span {
  let token = tokenOrCommentFrom(text, offset);
  while (text[token.offset] === '/') {
    token = tokenOrCommentFrom(text, token.end);
  }
  return token;
}

/** The text must be valid, here and for `membersOf`. */
export function valueFrom(text: string, offset: number): Span {
  const first = tokenFrom(text, offset);
  let last = first;
  for (let depth = nestingOf(text, first); depth > 0; depth += nestingOf(text, last)) {
    last = tokenOrCommentFrom(text, endOfMatch(SHAPELESS, text, last.end));
  }
  return { offset: first.offset, end: last.end };
}

export function membersOf(text: string, container: Span): Member[] {
  const members: Member[] = [];
  const isObject = text[container.offset] === '{';
  let next = tokenFrom(text, container.offset + 1);
  while (nestingOf(text, container) > 0 && next.end < container.end) {
    const key = isObject ? (JSON.parse(text.slice(next.offset, next.end)) as string) : undefined;
    const value = valueFrom(text, isObject ? tokenFrom(text, next.end).end : next.offset);
    members.push({ key: key ?? members.length, value, offset: next.offset, end: value.end });
    next = tokenFrom(text, value.end);
    next = text[next.offset] === ',' ? tokenFrom(text, next.end) : next;
  }
  return members;
}

/** The same tokens on the same lines, for jsonc-parser to read. */
export function withoutLongGaps(text: string): string {
  let shortened = '';
  let copied = 0;
  let token: Span = { offset: 0, end: 0 };
  for (const { index } of text.matchAll(START_OF_LONG_RUN)) {
    while (token.end <= index) {
      token = tokenOrCommentFrom(text, token.end);
    }
    // Otherwise the run is part of a string or a comment.
    if (index < token.offset) {
      shortened += text.slice(copied, index + 1);
      copied = endOfMatch(SPACES, text, index);
    }
  }
  return shortened + text.slice(copied);
}

function tokenOrCommentFrom(text: string, from: number): Span {
  const offset = endOfMatch(GAP, text, from);
  const isString = text[offset] === '"';
  return { offset, end: isString ? endOfString(text, offset) : endOfMatch(UNQUOTED, text, offset) };
}

/** One pattern for a whole string would overflow its stack on a long one. */
function endOfString(text: string, offset: number): number {
  let end = endOfMatch(UNESCAPED, text, offset + 1);
  while (text[end] === '\\') {
    end = endOfMatch(UNESCAPED, text, end + 2);
  }
  return end + 1;
}

function endOfMatch(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

function nestingOf(text: string, { offset }: Span): number {
  const character = text[offset];
  if (character === '{' || character === '[') {
    return 1;
  }
  return character === '}' || character === ']' || character === undefined ? -1 : 0;
}
