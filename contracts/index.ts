export * from './adapter.js';
export type * from './capabilities.js';
export type * from './delivery.js';
export * from './event-preview.js';
export * from './event-stamp.js';
export type * from './host.js';
export * from './problem.js';
export type * from './setup.js';
export type * from './work-log.js';
