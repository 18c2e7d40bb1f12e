import { Accounts1798156800002 } from './accounts.js';
import { Answers1798729200500 } from './answers.js';
import { Datasets1798156800001 } from './datasets.js';
import { Forgetting1798556400000 } from './forgetting.js';
import { History1798156800003 } from './history.js';
import { Installation1798556400010 } from './installation.js';
import { KeptPasswords1798729200200 } from './kept-passwords.js';
import { MendedRows1798556400001 } from './mended-rows.js';
import { Recipes1798729200102 } from './recipes.js';
import { Recipients1798729200101 } from './recipients.js';
import { TaskFiles1798729200100 } from './task-files.js';
import { Priority1798729200301 } from './priority.js';
import { RecordEdits1798729200300 } from './record-edits.js';
import { Tasks1798156800000 } from './tasks.js';
import { Webhooks1798729200302 } from './webhooks.js';

/** A released migration never changes: add another. */
export const MIGRATIONS = [
  Tasks1798156800000,
  Datasets1798156800001,
  Accounts1798156800002,
  History1798156800003,
  Forgetting1798556400000,
  MendedRows1798556400001,
  Installation1798556400010,
  TaskFiles1798729200100,
  Recipients1798729200101,
  Recipes1798729200102,
  KeptPasswords1798729200200,
  RecordEdits1798729200300,
  Priority1798729200301,
  Webhooks1798729200302,
  Answers1798729200500,
];
