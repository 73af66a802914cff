import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { breaksOf } from './interface/breaks.js';
import { currentSnapshots, DECLARATIONS } from './interface/current.js';
import { compile } from './interface/from-types.js';
import { readSnapshots } from './interface/promised.js';

const ADAPTERS = readdirSync('test/promises/adapters');
const pathOf = (adapter: string) => resolve('test/promises/adapters', adapter);

// The adapters import this package by its name, and so get the built declarations, as anyone's do.
const program = compile([...Object.values(DECLARATIONS), ...ADAPTERS.map(pathOf)]);
const current = await currentSnapshots(program);

test.each(Object.entries(readSnapshots()))('%s: all that was promised holds', (name, promised) => {
  expect(Object.keys(promised)).not.toEqual([]);
  expect(breaksOf(promised, current[name] ?? {})).toEqual([]);
});

test.each(ADAPTERS)('the adapter %s still compiles', (adapter) => {
  const file = program.getSourceFile(pathOf(adapter));
  const errors = [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ];
  expect(errors.map((error) => ts.flattenDiagnosticMessageText(error.messageText, '\n'))).toEqual(
    [],
  );
});
