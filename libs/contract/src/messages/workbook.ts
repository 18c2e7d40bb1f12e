import type { Catalog } from './wording.js';

export const workbookMessages = {} satisfies Catalog;
