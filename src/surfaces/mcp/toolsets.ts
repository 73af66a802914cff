import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CatalogEntry } from '../../app/tool-catalog.js';
import { DEFAULT_TOOLSETS, toolsetNames } from '../../platform/toolset-names.js';
import { DevLogError } from '../../platform/errors.js';
import type { Program } from '../program.js';

/** The tools of the toolsets named, from the lists that the build wrote. */
export function chooseTools(program: Program, toolsets?: string): CatalogEntry['tool'][] {
  const own = readCatalog(program, 'tools.json');
  const defaults = toolsetsIn(own);
  const wanted = toolsetNames(toolsets).flatMap((name) =>
    name === DEFAULT_TOOLSETS ? defaults : name,
  );
  const catalog = wanted.every((name) => defaults.includes(name))
    ? own
    : [...own, ...readCatalog(program, 'predecessor-tools.json')];
  const known = toolsetsIn(catalog);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const message = `There is no toolset "${unknown}".`;
    throw new DevLogError(
      'INVALID_INPUT',
      message,
      `Choose from: ${[...known, DEFAULT_TOOLSETS].join(', ')}.`,
    );
  }
  return catalog.filter(({ toolset }) => wanted.includes(toolset)).map(({ tool }) => tool);
}

function readCatalog({ directory }: Program, name: string): CatalogEntry[] {
  return JSON.parse(readFileSync(join(directory, name), 'utf8')) as CatalogEntry[];
}

function toolsetsIn(catalog: readonly CatalogEntry[]): string[] {
  return [...new Set(catalog.map((entry) => entry.toolset))];
}
