import type { Catalog } from './wording.js';

export const splitMessages = {} satisfies Catalog;
