export * from './account-store.js';
export * from './credential-store.js';
export * from './names.js';
export * from './secrets.js';
