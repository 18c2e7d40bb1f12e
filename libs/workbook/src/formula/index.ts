export * from './references.js';
export * from './rewrite.js';
export * from './structured.js';
export * from './tokens.js';
