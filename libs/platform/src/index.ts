export * from './database/connection.js';
export * from './database/jsonb.js';
export * from './files/file-store.js';
export * from './settings.js';
