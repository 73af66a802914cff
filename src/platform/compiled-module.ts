import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

const SEAL_BYTES = 32;

export interface CompiledModule {
  readonly exports: unknown;
  /** Call it after a typical run: V8 compiles a function only once it has been called. */
  keepCompiled(): void;
}

type ModuleFunction = (module: { exports: unknown }, require: NodeJS.Require) => void;

/**
 * Loads a CommonJS bundle with V8's compiled code from an earlier run, which saves a third of a
 * short command's time. Node does this by itself only from version 22, and never for Node 20.
 */
export function loadCompiled(path: string, cachePath: string): CompiledModule {
  const source = readFileSync(path);
  // V8 checks little more than the source's length, and crashes on damaged code.
  const sealOf = (code: Buffer): Buffer =>
    createHash('sha256').update(source).update(code).digest();
  const kept = bestEffort(() => readFileSync(cachePath));
  const code = kept?.subarray(SEAL_BYTES);
  const cachedData = code && kept?.subarray(0, SEAL_BYTES).equals(sealOf(code)) ? code : undefined;

  const wrapped = `(function (module, require) {${source.toString()}\n})`;
  const script = new Script(wrapped, { filename: path, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as ModuleFunction)(module, createRequire(path));

  function save(): void {
    const fresh = script.createCachedData();
    const temporary = `${cachePath}.${process.pid}`;
    mkdirSync(dirname(cachePath), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(temporary, Buffer.concat([sealOf(fresh), fresh]), { mode: 0o600 });
      renameSync(temporary, cachePath);
    } finally {
      rmSync(temporary, { force: true });
    }
  }
  return {
    exports: module.exports,
    keepCompiled() {
      if (cachedData === undefined || script.cachedDataRejected === true) {
        bestEffort(save);
      }
    },
  };
}

/** Without the cache a command is only slower. */
function bestEffort<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
