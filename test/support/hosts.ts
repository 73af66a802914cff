import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Environment } from '../../src/platform/environment.js';
import { PROGRAM, type World } from './world.js';

/** What the built program would see if it ran in this folder. */
export function environmentOf(world: World, folder = world.root) {
  return new Environment(world.env, folder, dirname(PROGRAM));
}

/** The text of every file under a folder, apart from git's samples. */
export function filesIn(world: World, folder: string) {
  const names = readdirSync(world.path(folder), { recursive: true }).filter(
    (name) => !name.endsWith('.sample') && statSync(world.path(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, world.read(join(folder, name))]));
}

export function modeOf(path: string) {
  return statSync(path).mode & 0o777;
}
