import {
  type Direction,
  type Form,
  formsOf,
  LOWER_LIMITS,
  type Shape,
  type Snapshot,
  UPPER_LIMITS,
} from './shape.js';

const OPPOSITE = { accepts: 'answers', answers: 'accepts' } as const;
const DIRECTIONS = ['accepts', 'answers'] as const;

/** A program cannot come to depend on being handed these. */
const ABSENCES = ['null', 'undefined'];

/** Each way in which a program written against `promised` could fail with `current`. */
export function breaksOf(promised: Snapshot, current: Snapshot): string[] {
  const [before, after] = [promised, current].map(spellOutNames);
  const mentions = JSON.stringify(promised);
  const breaks = Object.entries(before).flatMap(([name, entry]) => {
    const now = after[name];
    if (now === undefined) {
      return [`${name} is gone`];
    }
    // A type that is mentioned is compared there, where it is known who makes it and who reads it.
    const standalone = mentions.includes(`"#${name}"`) ? undefined : entry.is;
    return DIRECTIONS.flatMap((direction) => {
      const shape = entry[direction] ?? standalone;
      const path = `${name} ${direction} `;
      return shape ? compare(shape, now[direction] ?? now.is ?? 'nothing', direction, path) : [];
    });
  });
  return [...new Set(breaks)];
}

/** So that giving a type a name, or taking one away, changes nothing. */
function spellOutNames(snapshot: Snapshot): Snapshot {
  const spellOut = (_key, value) =>
    (typeof value === 'string' && value.startsWith('#') && snapshot[value.slice(1)]?.is) || value;
  return JSON.parse(JSON.stringify(snapshot, spellOut));
}

function compare(promised: Shape, current: Shape, direction: Direction, path: string): string[] {
  const [before, after] = [promised, current].map(formsOf);
  // What is sent must fit what is taken, and which side sends depends on the direction.
  const [sent, taken] = direction === 'accepts' ? [before, after] : [after, before];
  if (taken.some(({ type }) => type === 'any')) {
    return [];
  }
  const misfit = sent.find((form) => !taken.some((other) => fits(form, other)));
  if (misfit) {
    const change = direction === 'accepts' ? 'may no longer be' : 'may now be';
    return [`${path.trim()} ${change} ${misfit.type}`];
  }
  return before
    .filter(({ type }) => !ABSENCES.includes(type))
    .flatMap((form) => compareWithNearest(form, after, direction, path));
}

function fits(sent: Form, taken: Form): boolean {
  return sent.type === taken.type || (sent.type === 'integer' && taken.type === 'number');
}

function compareWithNearest(before: Form, after: Form[], direction: Direction, path: string) {
  const [nearest] = after
    .filter((form) => fits(before, form) || fits(form, before))
    .map((form) => compareForms(before, form, direction, path))
    .sort((first, second) => first.length - second.length);
  return nearest ?? [`${path.trim()} is no longer ever ${before.type}`];
}

function compareForms(before: Form, after: Form, direction: Direction, path: string): string[] {
  const own = [
    ...lostValues(before, after, direction),
    ...(direction === 'accepts' ? newRestrictions(before, after) : []),
  ];
  const inner = (key: 'items' | 'keys' | 'others' | 'returns', step: string) =>
    before[key] ? compare(before[key], after[key] ?? 'nothing', direction, path + step) : [];
  return [
    ...own.map((change) => `${path.trim()} ${change}`),
    ...compareFields(before.fields, after.fields, direction, path),
    // Whoever is handed a function supplies its arguments.
    ...compareFields(
      before.parameters,
      after.parameters,
      OPPOSITE[direction],
      `${path}(parameter)`,
    ),
    ...inner('items', '[]'),
    ...inner('keys', '(key)'),
    ...inner('others', '.*'),
    ...inner('returns', '()'),
  ];
}

/** A new value in an answer counts as an addition: a program has to expect those. */
function lostValues(before: Form, after: Form, direction: Direction): string[] {
  if (before.values && after.values) {
    const lost = before.values.filter((value) => !after.values.includes(value));
    return lost.map((value) => `has lost ${JSON.stringify(value)}`);
  }
  if (direction === 'accepts') {
    return after.values ? ['is now one of a list'] : [];
  }
  return before.values ? ['is no longer one of a list'] : [];
}

/** Whether one pattern takes all that another does cannot be decided here, so any new one counts. */
function newRestrictions(before: Form, after: Form): string[] {
  const limits = [
    ...LOWER_LIMITS.filter((limit) => after[limit] > (before[limit] ?? -Infinity)),
    ...UPPER_LIMITS.filter((limit) => after[limit] < (before[limit] ?? Infinity)),
  ];
  const patterns = after.patterns?.filter((pattern) => !before.patterns?.includes(pattern)) ?? [];
  return [
    ...limits.map((limit) => `now has ${limit} ${after[limit]}`),
    ...patterns.map((pattern) => `must now match ${pattern}`),
    ...(keepsDefault(before.default, after.default) ? [] : ['has another default']),
  ];
}

/** A default that is a list or an object may gain members. */
function keepsDefault(before: unknown, after: unknown): boolean {
  if (typeof before !== 'object' || before === null) {
    return before === undefined || before === after;
  }
  return Object.entries(before).every(([key, value]) =>
    Array.isArray(after) ? after.includes(value) : keepsDefault(value, after?.[key]),
  );
}

function compareFields(promised = {}, current = {}, direction: Direction, path: string): string[] {
  const [before, after] = [promised, current].map(fieldsByName);
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    const place = path.endsWith(' ') ? path + name : `${path}.${name}`;
    if (is === undefined) {
      return [`${place} is gone`];
    }
    if (direction === 'accepts' && is.isRequired && !was?.isRequired) {
      return [`${place} is now required`];
    }
    if (direction === 'answers' && was?.isRequired && !is.isRequired) {
      return [`${place} may now be left out`];
    }
    return was ? compare(was.shape, is.shape, direction, place) : [];
  });
}

function fieldsByName(fields: Record<string, Shape>) {
  return new Map(
    Object.entries(fields).map(([key, shape]) => [
      key.replace(/\?$/, ''),
      { shape, isRequired: !key.endsWith('?') },
    ]),
  );
}
