import type { Catalog } from './wording.js';

export const importMessages = {} satisfies Catalog;
