import type { Catalog } from './wording.js';

export const packageMessages = {} satisfies Catalog;
