import type { Language } from '../types.js';
import { type Delimiter, SYNTAX, TEMPLATE } from './syntax.js';

/** A comment, or a string or regex literal, with its delimiters. */
export interface Span {
  start: number;
  end: number;
  isComment: boolean;
}

interface Openers {
  plain: RegExp;
  /** Inside `${…}`, where the brace that closes it resumes the template. */
  withBraces: RegExp;
}

const openersByLanguage = new Map<Language, Openers>();

/** Jumps from one opener to the next, and goes no further than it is asked to. */
export class Lexer {
  /** In order. */
  readonly spans: Span[] = [];
  private readonly braces: ('interpolation' | 'block')[] = [];
  private readonly openers: Openers;
  private readonly delimiters: readonly Delimiter[];
  private position = 0;

  constructor(
    private readonly text: string,
    language: Language,
  ) {
    this.openers = openersOf(language);
    this.delimiters = SYNTAX[language];
  }

  /** Finds at least every span that starts before this offset. */
  advanceTo(offset: number): void {
    const { text, braces } = this;
    const limit = Math.min(offset, text.length);
    while (this.position < limit) {
      const openers = braces.length === 0 ? this.openers.plain : this.openers.withBraces;
      openers.lastIndex = this.position;
      const match = openers.exec(text);
      this.position = match ? openers.lastIndex : text.length;
      if (match) {
        this.open(match);
      }
    }
  }

  private open(match: RegExpExecArray): void {
    const { text, braces } = this;
    const opener = match[0];
    let delimiter: Delimiter | undefined;
    if (opener === '{') {
      braces.push('block');
    } else if (opener === '}') {
      delimiter = braces.pop() === 'interpolation' ? TEMPLATE : undefined;
    } else {
      delimiter = this.delimiters[match.indexOf(opener, 1) - 1];
    }
    if (delimiter) {
      this.position = delimiter.close(text, this.position, opener);
      this.spans.push({ start: match.index, end: this.position, isComment: delimiter.isComment });
    }
    if (delimiter === TEMPLATE && text[this.position - 1] === '{') {
      braces.push('interpolation');
    }
  }
}

function openersOf(language: Language): Openers {
  let openers = openersByLanguage.get(language);
  if (!openers) {
    const groups = SYNTAX[language].map(({ opener }) => `(${opener.source})`).join('|');
    openers = { plain: new RegExp(groups, 'gm'), withBraces: new RegExp(`${groups}|[{}]`, 'gm') };
    openersByLanguage.set(language, openers);
  }
  return openers;
}
