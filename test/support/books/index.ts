export * from './build.js';
export * from './job.js';
export * from './large.js';
export * from './read.js';
