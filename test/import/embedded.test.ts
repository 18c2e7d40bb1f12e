import { describe } from 'vitest';
import { importTests } from './topics.js';

describe('imports, embedded', () => importTests('embedded'));
