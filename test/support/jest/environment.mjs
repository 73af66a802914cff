import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Fake timers replace `Date` and `Intl`, so those two must still be read from the global object. */
const BUILT_INS = `Array Boolean Error Function JSON Map Math Number Object Promise Proxy Reflect
  RegExp Set String Symbol WeakMap WeakSet`.split(/\s+/);

/**
 * In jest's sandbox each read of a global goes through a C++ interceptor and a proxy. A top-level
 * constant of the same name is found first, by every module, and is read at full speed.
 */
export default class Environment extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS.join(', ')} } = globalThis;`, this.getVmContext());
  }
}
