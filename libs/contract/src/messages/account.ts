import type { Catalog } from './wording.js';

export const accountMessages = {} satisfies Catalog;
