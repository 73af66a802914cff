import * as z from 'zod';
import {
  anyOf,
  compact,
  type Direction,
  type Form,
  LOWER_LIMITS,
  objectOf,
  type Shape,
  UPPER_LIMITS,
} from './shape.js';

const LIMITS = [...LOWER_LIMITS, ...UPPER_LIMITS];
const WORDING = ['$schema', 'title', 'description', 'examples', 'deprecated', 'readOnly'];
const UNDERSTOOD = new Set([
  ...[...LIMITS, ...WORDING, 'type', 'const', 'enum', 'default', 'format', 'pattern', 'allOf'],
  ...['anyOf', 'oneOf', 'items', 'properties', 'required', 'propertyNames', 'additionalProperties'],
]);

export function shapeOfSchema(schema: z.ZodType, direction: Direction): Shape {
  const json = z.toJSONSchema(schema, {
    io: direction === 'accepts' ? 'input' : 'output',
    // Text that is tidied before it is looked up in a list would otherwise pass for any text.
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type === 'pipe' && def.out._zod.def.type === 'enum') {
        jsonSchema.enum = [...def.out._zod.values];
      }
    },
  });
  return shapeOf(json, direction);
}

function shapeOf(json, direction: Direction): Shape {
  const unknown = Object.keys(json).find((keyword) => !UNDERSTOOD.has(keyword));
  if (unknown) {
    throw new Error(`A schema uses "${unknown}". Teach it to test/promises/interface.`);
  }
  const alternatives = alternativesOf(json);
  if (alternatives) {
    return anyOf(
      alternatives.map((each) => shapeOf({ default: json.default, ...each }, direction)),
    );
  }
  const inner = (schema) => (schema ? shapeOf(schema, direction) : undefined);
  const fields = Object.entries(json.properties ?? {}).map(([name, schema]) => [
    name,
    json.required?.includes(name),
    inner(schema),
  ]);
  return compact({
    type: json.type ?? 'any',
    values: 'const' in json ? [json.const] : json.enum,
    ...(direction === 'accepts' && restrictionsOf(json)),
    ...(json.properties && objectOf(fields)),
    items: inner(json.items),
    keys: inner(json.propertyNames),
    others: inner(json.additionalProperties),
  });
}

function alternativesOf(json): object[] | undefined {
  if (Array.isArray(json.type)) {
    return json.type.map((type) => ({ ...json, type }));
  }
  if (json.enum && !json.type) {
    return json.enum.map((value) => ({
      type: value === null ? 'null' : typeof value,
      const: value,
    }));
  }
  return json.anyOf ?? json.oneOf;
}

function restrictionsOf(json): Partial<Form> {
  const limits = LIMITS.filter((limit) => Math.abs(json[limit]) < Number.MAX_SAFE_INTEGER);
  // The pattern of a named format is zod's own, and may be rewritten by any of its releases.
  const patterns = [json, ...(json.allOf ?? [])].flatMap(
    (part) => part.format ?? part.pattern ?? [],
  );
  return {
    ...Object.fromEntries(limits.map((limit) => [limit, json[limit]])),
    patterns: patterns.length > 0 ? patterns : undefined,
    default: json.default,
  };
}
