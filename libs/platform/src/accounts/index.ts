export * from './access-rule-store.js';
export * from './account-store.js';
export * from './adopt-tasks.js';
export * from './bars.js';
export * from './credential-store.js';
export * from './names.js';
export * from './secrets.js';
