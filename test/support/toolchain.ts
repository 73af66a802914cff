import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describeWith } from './programs.js';
import type { World } from './world.js';

/** Where `.ci/run` puts a newer git and a second Node. */
const TOOLCHAIN = join(homedir(), '.cache', 'devlog-ci', 'bin');
const OTHER_MAJOR = process.version.startsWith('v22.') ? 24 : 22;
const INSTALL = `micromamba create -p ~/.cache/devlog-ci -c conda-forge 'git>=2.54' nodejs=${OTHER_MAJOR}`;

function outputOf(program: string, ...words: string[]) {
  return spawnSync(program, words, { encoding: 'utf8' }).stdout?.trim() ?? '';
}

export function pathOf(program: string) {
  return outputOf('sh', '-c', `command -v ${program}`);
}

function hasConfigHooks(git: string) {
  const [, major, minor] = /(\d+)\.(\d+)/.exec(outputOf(git, 'version')) ?? [];
  return Number(major) * 1000 + Number(minor) >= 2054;
}

const newGit = [pathOf('git'), join(TOOLCHAIN, 'git')].find(hasConfigHooks);

export const describeWithNewGit = describeWith({
  name: 'git 2.54 or later',
  found: !!newGit,
  install: INSTALL,
});

function putOnPath(world: World, name: string, script: string) {
  world.write(`bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  world.env.PATH = [world.path('bin'), world.env.PATH].join(delimiter);
}

export function useNewGit(world: World) {
  putOnPath(world, 'git', `exec '${newGit}' "$@"`);
}

/** Where the machine's git is new, only its version number is faked, so that hook files are used. */
export function useOldGit(world: World) {
  const git = pathOf('git');
  if (hasConfigHooks(git)) {
    const version = `case "$*" in *' version') echo 'git version 2.39.5'; exit ;; esac`;
    putOnPath(world, 'git', `${version}\nexec '${git}' "$@"`);
  }
}

export const otherNode = [join(TOOLCHAIN, 'node')].find((node) => {
  const major = outputOf(node, '--version').split('.')[0];
  return major !== '' && major !== process.version.split('.')[0];
});

export const describeWithOtherNode = describeWith({
  name: 'a second major version of Node',
  found: !!otherNode,
  install: INSTALL,
});

export const describeWithTerminal = describeWith({
  name: 'python3, to open a pseudo-terminal',
  found: pathOf('python3') !== '',
  install: 'apt-get install python3',
});
