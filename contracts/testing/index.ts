export type * from './fake-remote.js';
export { type FakeHandler, type FakeServer, serveFake } from './serve-fake.js';
export { type ConformanceCheck, conformanceChecks } from './suite.js';
