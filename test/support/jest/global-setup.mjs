import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MEMORY_FOLDER = '/dev/shm';
const NEEDED_BYTES = 2 ** 30;

/** Sets the variables that the workers inherit. */
export default function setUp() {
  // Node starts a program by forking, which copies an entry for each page that malloc holds. One
  // arena of huge pages leaves few to copy. Only glibc reads this.
  process.env.GLIBC_TUNABLES ??= 'glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1';
  // Git, SQLite and Radicale create and sync many small files, which no test needs on a disk.
  if (!process.env.TMPDIR && hasRoom(MEMORY_FOLDER) && runsScripts(MEMORY_FOLDER)) {
    process.env.TMPDIR = MEMORY_FOLDER;
  }
}

/** A container's is only 64 MiB by default. */
function hasRoom(folder) {
  if (!existsSync(folder)) {
    return false;
  }
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize >= NEEDED_BYTES;
}

/** Git hooks cannot run from a folder that is mounted `noexec`. */
function runsScripts(folder) {
  let directory;
  try {
    directory = mkdtempSync(join(folder, 'devlog-probe-'));
  } catch {
    return false;
  }
  const script = join(directory, 'script');
  writeFileSync(script, '#!/bin/sh\n', { mode: 0o755 });
  const { status } = spawnSync(script);
  rmSync(directory, { recursive: true });
  return status === 0;
}
