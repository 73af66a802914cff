export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      'ts-jest',
      {
        useESM: true,
        tsconfig: {
          target: 'ES2023',
          module: 'ESNext',
          isolatedModules: true,
          esModuleInterop: true,
          experimentalDecorators: true,
        },
      },
    ],
  },
  // Tests start real git, servers and DevLog processes; this only stops one that hangs.
  testTimeout: 120_000,
  maxWorkers: '100%',
};
