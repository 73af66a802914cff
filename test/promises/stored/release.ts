import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ON_POSTGRES } from '../../support/engine.js';
import { psql } from '../../support/jest/postgres-server.mjs';
import type { World } from '../../support/world.js';
import { loadPostgres, loadSqlite } from './dumps.js';
import { storedMachine } from './machine.js';
import { relocate, STORED_ROOT } from './relocate.js';

export const RELEASES = resolve('test/promises/releases');

/** Git will not commit a `.git`, and would ignore a `.env`. */
export function storedNameOf(path: string) {
  return join('files', path.replace(/(^|\/)\./g, '$1dot-'));
}

export function filesUnder(folder: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

/** What one release left on a user's machine. */
export class Release {
  readonly folder: string;
  readonly manifest;

  constructor(readonly version: string) {
    this.folder = join(RELEASES, version);
    this.manifest = JSON.parse(this.text('manifest.json'));
  }

  text(name: string) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  textFor(world: World, name: string) {
    return relocate(this.text(name), STORED_ROOT, world.root);
  }

  /** The user's repository and published logs, with no home for DevLog. */
  newMachine(): World {
    return this.machineWith((path) => !path.startsWith('devlog-home/'));
  }

  /** All of it, on the engine under test. */
  usedMachine(): World {
    const world = this.machineWith(() => true);
    if (ON_POSTGRES) {
      const server = process.env.DEVLOG_TEST_SERVER;
      const name = `release_${crypto.randomUUID().slice(0, 8)}`;
      psql(`${server}postgres`, `create database ${name}`);
      world.env.DEVLOG_DATABASE_URL = server + name;
      loadPostgres(server + name, this.textFor(world, 'postgres.sql'));
      loadSqlite(join(world.home, 'machine.db'), this.textFor(world, 'machine.sql'));
    } else {
      loadSqlite(join(world.home, 'state.db'), this.textFor(world, 'state.sql'));
    }
    return world;
  }

  private machineWith(isWanted: (path: string) => boolean): World {
    const world = storedMachine();
    const repository = world.repository();
    repository.gitWith({ input: this.text('api.fast-export') }, 'fast-import', '--quiet');
    repository.git('reset', '--quiet', '--hard');
    repository.git('clone', '--quiet', '--bare', '.', repository.remotePath);
    // A spooled push is dated by its file, and git keeps no times.
    for (const [path, { mode, modifiedAt }] of Object.entries(this.manifest.files)) {
      if (isWanted(path)) {
        const file = world.write(path, this.textFor(world, storedNameOf(path)), parseInt(mode, 8));
        utimesSync(file, new Date(modifiedAt), new Date(modifiedAt));
      }
    }
    return world;
  }
}
