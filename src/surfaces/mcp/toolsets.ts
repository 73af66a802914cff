import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CatalogEntry } from '../../app/tool-catalog.js';
import { DevLogError } from '../../platform/errors.js';
import type { Program } from '../program.js';

/** The tools of the toolsets named, from the list that the build wrote. */
export function chooseTools(program: Program, toolsets?: string): CatalogEntry['tool'][] {
  const catalog = JSON.parse(
    readFileSync(join(program.directory, 'tools.json'), 'utf8'),
  ) as CatalogEntry[];
  const known = [...new Set(catalog.map((entry) => entry.toolset))];
  const wanted = toolsets?.split(',').map((name) => name.trim().toLowerCase()) ?? known;
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const message = `There is no toolset "${unknown}".`;
    throw new DevLogError('INVALID_INPUT', message, `Choose from: ${known.join(', ')}.`);
  }
  return catalog.filter(({ toolset }) => wanted.includes(toolset)).map(({ tool }) => tool);
}
