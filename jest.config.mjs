import { availableParallelism } from 'node:os';

export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': '<rootDir>/test/support/jest/transform.mjs' },
  testEnvironment: '<rootDir>/test/support/jest/environment.mjs',
  testSequencer: '<rootDir>/test/support/jest/sequencer.mjs',
  globalSetup: '<rootDir>/test/support/jest/global-setup.mjs',
  // Tests start real git, servers and DevLog processes; this only stops one that hangs.
  testTimeout: 120_000,
  // One more than the cores, since one test only waits, as a slow person would.
  maxWorkers: availableParallelism() + 1,
};
