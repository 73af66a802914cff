import { parse, type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { appendMember, removeMember, replaceValue } from './json-members.js';
import { type Member, membersOf, type Span, valueFrom, withoutLongGaps } from './json-spans.js';
import type { KeyPath, Syntax } from './syntax.js';

const LARGE_OBJECT_LENGTH = 100_000;

interface Place {
  /** The deepest value that exists on a path. */
  readonly node: Span;
  /** Where that value stands, unless it is the whole text. */
  readonly within?: { readonly container: Span; readonly member: Member };
  /** The keys beyond it. */
  readonly missing: KeyPath;
}

class JsonSyntax implements Syntax {
  constructor(private readonly allowsComments: boolean) {}

  parse(original: string): unknown {
    const text = orEmptyObject(original);
    const options = {
      disallowComments: !this.allowsComments,
      allowTrailingComma: this.allowsComments,
    };
    visit(withoutLongGaps(text), { onError: refuse }, options);
    return read(text, valueFrom(text, 0));
  }

  set(original: string, path: KeyPath, value: unknown): string {
    const text = orEmptyObject(original);
    const { node, missing } = descend(text, path);
    const [key, ...deeper] = missing;
    if (key === undefined) {
      return replaceValue(text, node, value);
    }
    const name = typeof key === 'string' ? key : undefined;
    return appendMember(text, node, name, deeper.reduceRight(wrap, value));
  }

  remove(text: string, path: KeyPath): string {
    const { within, missing } = descend(text, path);
    // If keys are missing, the member that was reached is a parent, which holds others' values.
    const isThere = within !== undefined && missing.length === 0;
    return isThere ? removeMember(text, within.container, within.member) : text;
  }
}

export const JSON_SYNTAX: Syntax = new JsonSyntax(false);
export const JSON_WITH_COMMENTS: Syntax = new JsonSyntax(true);

function orEmptyObject(text: string): string {
  return text.trim() === '' ? '{}\n' : text;
}

function refuse(error: ParseErrorCode, _offset: number, _length: number, line: number): never {
  const reason = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
  throw new SyntaxError(`Line ${line + 1} is not valid JSON (${reason.toLowerCase()}).`);
}

/** A large object's members are read when they are asked for, which a client's history never is. */
function read(text: string, span: Span): unknown {
  if (text[span.offset] !== '{' || span.end - span.offset < LARGE_OBJECT_LENGTH) {
    const source = withoutLongGaps(text.slice(span.offset, span.end));
    return parse(source, [], { allowTrailingComma: true });
  }
  const table = {};
  for (const { key, value } of membersOf(text, span)) {
    let known: unknown;
    const get = (): unknown => (known ??= read(text, value));
    // Configurable, since a key may be there twice.
    Object.defineProperty(table, key, { get, enumerable: true, configurable: true });
  }
  return table;
}

function wrap(value: unknown, key: string | number): unknown {
  return typeof key === 'string' ? { [key]: value } : [value];
}

function descend(text: string, path: KeyPath): Place {
  let place: Place = { node: valueFrom(text, 0), missing: path };
  for (const key of path) {
    const container = place.node;
    const [member, second] = membersOf(text, container).filter((each) => each.key === key);
    if (member === undefined) {
      break;
    }
    if (second) {
      // Programs differ in which of the two they read.
      throw new SyntaxError(`The key "${key}" is there twice.`);
    }
    place = { node: member.value, within: { container, member }, missing: place.missing.slice(1) };
  }
  return place;
}
