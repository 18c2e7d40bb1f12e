import { Accounts1798156800002 } from './accounts.js';
import { Datasets1798156800001 } from './datasets.js';
import { History1798156800003 } from './history.js';
import { Tasks1798156800000 } from './tasks.js';

/** A released migration never changes: add another. */
export const MIGRATIONS = [Tasks1798156800000, Datasets1798156800001, Accounts1798156800002, History1798156800003];
