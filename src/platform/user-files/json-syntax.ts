import { type Node, parse, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { appendMember, removeMember, replaceValue } from './json-members.js';
import type { KeyPath, Syntax } from './syntax.js';

class JsonSyntax implements Syntax {
  constructor(private readonly allowsComments: boolean) {}

  parse(text: string): unknown {
    const errors: ParseError[] = [];
    const options = {
      disallowComments: !this.allowsComments,
      allowTrailingComma: this.allowsComments,
    };
    const value: unknown = parse(orEmptyObject(text), errors, options);
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split('\n').length;
      const reason = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
      throw new SyntaxError(`Line ${line} is not valid JSON (${reason.toLowerCase()}).`);
    }
    return value;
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
    const { node } = descend(text, path);
    const member = node.parent?.type === 'property' ? node.parent : node;
    return member.parent ? removeMember(text, member.parent, member) : text;
  }
}

export const JSON_SYNTAX: Syntax = new JsonSyntax(false);
export const JSON_WITH_COMMENTS: Syntax = new JsonSyntax(true);

function orEmptyObject(text: string): string {
  return text.trim() === '' ? '{}\n' : text;
}

function wrap(value: unknown, key: string | number): unknown {
  return typeof key === 'string' ? { [key]: value } : [value];
}

/** The deepest node that exists on the path, and the keys beyond it. */
function descend(text: string, path: KeyPath): { node: Node; missing: KeyPath } {
  let node = parseTree(text, [], { allowTrailingComma: true });
  if (node === undefined) {
    throw new SyntaxError('It holds no JSON.');
  }
  for (const [depth, key] of path.entries()) {
    const child = childOf(node, key);
    if (child === undefined) {
      return { node, missing: path.slice(depth) };
    }
    node = child;
  }
  return { node, missing: [] };
}

function childOf({ children = [] }: Node, key: string | number): Node | undefined {
  if (typeof key === 'number') {
    return children[key];
  }
  const [property, second] = children.filter((member) => member.children?.[0]?.value === key);
  if (second) {
    // Programs differ in which of the two they read.
    throw new SyntaxError(`The key "${key}" is there twice.`);
  }
  return property?.children?.[1];
}
