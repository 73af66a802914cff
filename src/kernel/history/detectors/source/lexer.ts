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

/** The spans that start before `limit`, in order. It jumps from one opener to the next. */
export function lex(text: string, language: Language, limit: number): Span[] {
  const { plain, withBraces } = openersOf(language);
  const spans: Span[] = [];
  const braces: ('interpolation' | 'block')[] = [];
  let position = 0;
  for (;;) {
    const openers = braces.length === 0 ? plain : withBraces;
    openers.lastIndex = position;
    const match = openers.exec(text);
    if (!match || match.index >= limit) {
      return spans;
    }
    position = openers.lastIndex;
    let delimiter: Delimiter | undefined;
    if (match[0] === '{') {
      braces.push('block');
    } else if (match[0] === '}') {
      delimiter = braces.pop() === 'interpolation' ? TEMPLATE : undefined;
    } else {
      delimiter = SYNTAX[language][match.indexOf(match[0], 1) - 1];
    }
    if (delimiter) {
      position = delimiter.close(text, position, match[0]);
      spans.push({ start: match.index, end: position, isComment: delimiter.isComment });
    }
    if (delimiter === TEMPLATE && text[position - 1] === '{') {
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
