import { importSource } from '../../scripts/bundle.mjs';

/** Loads the phases, which are written with the tests' support code, outside Jest. */
export async function loadPhases() {
  let cleanUp;
  // That code hands Jest the function that ends its processes and removes its folders.
  globalThis.afterEach = (given) => (cleanUp = given);
  const phases = await importSource('test/soak/phases.ts');

  /** A phase that throws has not shown what it should, and so has failed. */
  async function runPhase(phase) {
    try {
      return await phase();
    } catch (error) {
      console.log(`FAILED  It could not run to its end: ${error.stack}`);
      return false;
    } finally {
      await cleanUp();
    }
  }
  return { ...phases, runPhase, cleanUp };
}
