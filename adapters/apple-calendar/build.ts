import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { release } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { CalendarError } from './problems.js';

interface System {
  readonly platform: string;
  readonly release: string;
}

const DARWIN_OF_MACOS_14 = 23;
const PROGRAM = 'devlog-calendar-bridge';
const REPORTED_CHARACTERS = 1000;

/** The path of the bridge in the data folder, compiled first if it is not there yet. */
export async function builtBridge(
  dataDirectory: string,
  signal: AbortSignal,
  system: System = { platform: process.platform, release: release() },
): Promise<string> {
  if (system.platform !== 'darwin' || Number.parseInt(system.release) < DARWIN_OF_MACOS_14) {
    throw new CalendarError('UNSUPPORTED_PLATFORM');
  }
  try {
    const sources = fileURLToPath(new URL('../../native/calendar-bridge', import.meta.url));
    // A rebuilt program may lose its permission, so only a change of source leads to a new one.
    const program = join(dataDirectory, 'calendar-bridge', await digestOf(sources), PROGRAM);
    if (!existsSync(program)) {
      await compile(sources, program, signal);
    }
    return program;
  } catch (error) {
    throw signal.aborted
      ? new CalendarError('TIMED_OUT')
      : new CalendarError('BRIDGE_NOT_BUILT', (error as Error).message.slice(-REPORTED_CHARACTERS));
  }
}

async function digestOf(sources: string): Promise<string> {
  const names = (await fs.readdir(sources)).filter((name) => /\.(swift|plist|sh)$/.test(name));
  const hash = createHash('sha256').update(process.arch);
  for (const name of names.sort()) {
    hash.update(await fs.readFile(join(sources, name)));
  }
  return hash.digest('hex').slice(0, 12);
}

/** Builds aside and renames, so that a half-built or unsigned program is never run. */
async function compile(sources: string, program: string, signal: AbortSignal): Promise<void> {
  await fs.mkdir(dirname(program), { recursive: true, mode: 0o700 });
  const scratch = await fs.mkdtemp(join(dirname(program), 'building-'));
  try {
    const output = join(scratch, PROGRAM);
    const script = join(sources, 'build.sh');
    await promisify(execFile)('/bin/sh', [script, output], { signal, env: process.env });
    await fs.rename(output, program);
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}
