import { cellMessages } from './import/cells.js';
import { importJobMessages } from './import/jobs.js';
import { registerMessages } from './import/registers.js';
import { schemaMessages } from './import/schemas.js';
import { importWorkbookMessages } from './import/workbooks.js';
import type { Catalog } from './wording.js';

export const importMessages = {
  ...cellMessages,
  ...importJobMessages,
  ...registerMessages,
  ...schemaMessages,
  ...importWorkbookMessages,
} satisfies Catalog;
