import fc from 'fast-check';
import { JSON_SYNTAX, JSON_WITH_COMMENTS } from '../../src/platform/user-files/json-syntax.js';
import { appendParagraph, cutLines } from '../../src/platform/user-files/paragraphs.js';
import { TOML_SYNTAX } from '../../src/platform/user-files/toml-syntax.js';

const ENTRY = { command: 'a "b" \\ 한', args: ['mcp'], env: { 'A.B': 'c' } };

test('in any layout of JSON, adding a value changes no other, and removing it restores the bytes', () => {
  const key = fc.stringMatching(/^[a-c"/]{0,3}$/);
  const others = fc.dictionary(key, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 });
  const settings = fc.record({
    before: others,
    servers: others,
    list: fc.array(others),
    after: others,
  });
  const layout = fc.tuple(fc.constantFrom('', ' ', '    ', '\t'), fc.constantFrom('\n', '\r\n'));
  fc.assert(
    fc.property(settings, layout, (value, [indentation, ending]) => {
      const original = `${JSON.stringify(value, null, indentation)}\n`.replaceAll('\n', ending);
      const item = ['list', value.list.length];
      const added = JSON_SYNTAX.set(
        JSON_SYNTAX.set(original, ['servers', 'ours'], ENTRY),
        item,
        ENTRY,
      );
      const expected = JSON.parse(original);
      expected.servers.ours = ENTRY;
      expected.list.push(ENTRY);

      expect(JSON.parse(added)).toEqual(expected);
      expect(added.replaceAll(ending, '')).not.toMatch(/[\r\n]/);
      expect(JSON_SYNTAX.remove(JSON_SYNTAX.remove(added, item), ['servers', 'ours'])).toBe(
        original,
      );
    }),
  );
});

test.each([
  ['a comment after the last member', '{\n  "a": 1 // why\n}', '{\n  "a": 1, // why\n  "b": 2\n}'],
  ['a trailing comma', '{\n\t"a": 1,\n}', '{\n\t"a": 1,\n\t"b": 2,\n}'],
  ['a trailing comma on one line', '{ "a": 1, }', '{ "a": 1, "b": 2, }'],
  ['only a comment', '{\n  // none, yet\n}', '{\n  // none, yet\n  "b": 2\n}'],
  ['a list on one line', '{\n  "a": [1, 2]\n}', '{\n  "a": [1, 2],\n  "b": 2\n}'],
])('JSON with %s keeps it', (_reason, original, added) => {
  expect(JSON_WITH_COMMENTS.set(original, ['b'], 2)).toBe(added);
  expect(JSON_WITH_COMMENTS.remove(added, ['b'])).toBe(original);
});

test('large JSON is read as small JSON is, with its long runs of spaces', () => {
  const run = ' \t'.repeat(60_000);
  const value = { 'a"\\': { text: ' '.repeat(120_000), list: ['/*', ']'] }, b: null };
  const text = `${run}{ /* "}${run}*/ ${JSON.stringify(value).slice(1, -1)}, // ]"\n${run}}`;
  expect(JSON.stringify(JSON_WITH_COMMENTS.parse(text))).toBe(JSON.stringify(value));
  expect(JSON_WITH_COMMENTS.remove(JSON_WITH_COMMENTS.set(text, ['c'], 1), ['c'])).toBe(text);
  expect(() => JSON_SYNTAX.parse(`[${run}\n1${run}2]`)).toThrow('Line 2 is not valid JSON');
  expect(() => JSON_SYNTAX.parse(`["a${run}`)).toThrow('Line 1 is not valid JSON');
});

test('removing a member that is not there leaves its parent whole', () => {
  const text = '{"servers": {"theirs": 1}}';
  expect(JSON_SYNTAX.remove(text, ['servers', 'ours'])).toBe(text);
});

test('removing a member never pulls the next into a comment', () => {
  const text = '{ // servers\n  "a": 1, "b": 2 }';
  expect(JSON_WITH_COMMENTS.parse(JSON_WITH_COMMENTS.remove(text, ['a']))).toEqual({ b: 2 });
});

test.each([
  ['a header and a subtable', '[s.old]\nx = 1\n\n[s.kept]\ny = 2\n\n[s.old.env]\nz = "3"\n'],
  ['a quoted header', '[ s . "old" ] # mine\nx = """\n[s.kept]\n"""\n[s.kept]\ny = 2'],
  ['braces', '[s]\nold = { x = 1 }\nkept = { y = 2 }\n'],
  ['dotted keys', 's.old.x = 1\r\ns.kept.y = 2\r\ns.old.z = [\r\n  1,\r\n]\r\n'],
])('a TOML table written with %s is replaced whole', (_reason, text) => {
  const replaced = TOML_SYNTAX.set(text, ['s', 'old'], ENTRY);
  expect(TOML_SYNTAX.parse(replaced)).toEqual({ s: { kept: { y: 2 }, old: ENTRY } });
});

test('cutting an appended paragraph restores any text', () => {
  const line = fc.constantFrom('', 'text', ' ');
  fc.assert(
    fc.property(fc.array(line), fc.constantFrom('\n', '\r\n', '\r'), (lines, ending) => {
      const original = lines.join(ending);
      const added = appendParagraph(original, ['<', 'ours', '>']);
      expect(cutLines(added, added.indexOf('<'), added.indexOf('>') + 1)).toBe(original);
    }),
  );
});
