import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { afterTest } from '../../support/temporary.js';

/** A real file system that can fill up and turn read-only, which stops root too. */
export class SmallDisk {
  constructor(private readonly path: string) {
    mkdirSync(path);
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=16m,mode=700', 'tmpfs', path]);
    afterTest(() => execFileSync('umount', ['--lazy', path]));
  }

  fill(bytesLeft = 0) {
    const { bavail, bsize } = statfsSync(this.path);
    appendFileSync(this.filler, Buffer.alloc(bavail * bsize - bytesLeft));
  }

  makeRoom() {
    rmSync(this.filler);
  }

  /** Linux refuses "ro" while a file is open for writing. */
  remount(mode: 'ro' | 'rw') {
    execFileSync('mount', ['-o', `remount,bind,${mode}`, this.path]);
  }

  private get filler() {
    return join(this.path, 'filler');
  }
}
