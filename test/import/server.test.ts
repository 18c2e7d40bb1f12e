import { describe } from 'vitest';
import { lacks } from '../support/programs.js';
import { importTests } from './topics.js';

describe.skipIf(lacks('postgres', 'redis'))('imports, on PostgreSQL and Redis', () => importTests('server'));
