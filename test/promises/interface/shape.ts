/**
 * What a value may be, in a form that is short enough to read in a diff. A bare string is a type
 * with nothing more to say about it.
 */
export type Shape = string | Form | { anyOf: Shape[] };

export interface Form extends Partial<Record<Limit, number>> {
  type: string;
  values?: unknown[];
  /** A name that ends in `?` is optional. */
  fields?: Record<string, Shape>;
  /** The keys and the values of a record. */
  keys?: Shape;
  others?: Shape;
  /** Of a list or a promise. */
  items?: Shape;
  patterns?: string[];
  default?: unknown;
  /** Of a function. They are fields, named by their places. */
  parameters?: Record<string, Shape>;
  returns?: Shape;
}

export const LOWER_LIMITS = ['minLength', 'minItems', 'minimum', 'exclusiveMinimum'] as const;
export const UPPER_LIMITS = ['maxLength', 'maxItems', 'maximum', 'exclusiveMaximum'] as const;

type Limit = (typeof LOWER_LIMITS)[number] | (typeof UPPER_LIMITS)[number];

/** A program sends what DevLog `accepts`, and reads what it `answers`. */
export type Direction = 'accepts' | 'answers';

/** One tool, command, route or export. */
export interface Entry extends Partial<Record<Direction, Shape>> {
  /** An exported type, which the other entries of its file mention as `#Name`. */
  is?: Shape;
}

/** The entries of one file, by name. */
export type Snapshot = Record<string, Entry>;

export function compact(form: Form): Shape {
  const said = Object.entries(form).filter(([, value]) => value !== undefined);
  return said.length === 1 ? form.type : (Object.fromEntries(said) as Form);
}

export function oneOf(values: readonly string[]): Shape {
  return { type: 'string', values: [...values] };
}

export function objectOf(fields: [name: string, isRequired: boolean, shape: Shape][]): Form {
  const entries = fields.map(([name, isRequired, shape]) => [
    name + (isRequired ? '' : '?'),
    shape,
  ]);
  return { type: 'object', fields: Object.fromEntries(entries) };
}

/** Its alternatives. The literals of one type make one alternative, however they were grouped. */
export function formsOf(shape: Shape): Form[] {
  if (typeof shape === 'string') {
    return [{ type: shape }];
  }
  if (!('anyOf' in shape)) {
    return [shape];
  }
  const forms: Form[] = [];
  for (const form of shape.anyOf.flatMap(formsOf)) {
    const sibling = form.values && forms.find(({ type, values }) => values && type === form.type);
    if (sibling) {
      sibling.values = [...sibling.values, ...form.values];
    } else {
      forms.push({ ...form });
    }
  }
  return forms;
}

export function anyOf(shapes: Shape[]): Shape {
  const alternatives = formsOf({ anyOf: shapes }).map(compact);
  return alternatives.length === 1 ? alternatives[0] : { anyOf: alternatives };
}
