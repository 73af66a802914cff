import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { afterTest } from '../../support/temporary.js';

/** Runs the disk's faults in a mount namespace of their own, whose mounts end with it. */
export async function diskPhase() {
  console.log('Disk: the data folder on a small tmpfs, full and then read-only\n');
  const flags = ['--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  const trial = spawnSync('unshare', [...flags, 'true'], { encoding: 'utf8' });
  if (trial.status !== 0) {
    const reason = trial.error?.message ?? trial.stderr.trim();
    console.log(
      `FAILED  This needs Linux, and leave to run "unshare ${flags.join(' ')}": ${reason}`,
    );
    return false;
  }
  const words = [...flags, process.execPath, 'test/soak/disk/in-namespace.mjs'];
  const child = spawn('unshare', words, { stdio: 'inherit' });
  afterTest(() => child.kill());
  const [code] = await once(child, 'close');
  return code === 0;
}
