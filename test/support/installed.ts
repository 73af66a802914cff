import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import type { World } from './world.js';

/** The driver and what it needs, packed from this checkout so that the install needs no registry. */
const RUNTIME_PACKAGES = ['@photostructure/sqlite', 'node-addon-api', 'node-gyp-build'];

/** The driver's C sources and its binaries for other machines, which take seconds to compress. */
const NEVER_LOADED = new RegExp(
  `@photostructure/sqlite/(?:src$|prebuilds/(?!${process.platform}-${process.arch}))`,
);

export function npm(world: World, folder: string, words: string[]) {
  const options = { cwd: world.path(folder), env: world.env, stdio: 'pipe' };
  return execFileSync('npm', [...words, '--offline', '--no-audit'], options).toString();
}

/** Copies a package without its scripts, one of which would rebuild the files under test. */
function stage(world: World, folder: string, files: string[]) {
  const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const path = world.path('stage', manifest.name);
  const options = { recursive: true, filter: (source) => !NEVER_LOADED.test(source) };
  files.forEach((file) => cpSync(`${folder}/${file}`, `${path}/${file}`, options));
  world.write(`${path}/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  return path;
}

/** Packs the product, installs it in the empty folder `installed`, and answers with its bin. */
export function installProduct(world: World) {
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  const stages = [
    // npm packs the licence without being told to.
    stage(world, '.', [...files, 'LICENSE']),
    ...RUNTIME_PACKAGES.map((name) =>
      stage(world, `node_modules/${name}`, readdirSync(`node_modules/${name}`)),
    ),
  ];
  world.write('installed/package.json', '{}');
  // With --install-links npm packs each folder, and installs the tarball.
  npm(world, 'installed', ['install', '--ignore-scripts', '--install-links', ...stages]);
  return world.path('installed/node_modules/.bin/devlog');
}
