import { describe } from 'vitest';
import { lacks } from './programs.js';
import type { Way } from './running-system.js';

export * from './running-system.js';

/** Declares a suite twice: on the embedded database, and on PostgreSQL with Redis. */
export function describeBothWays(title: string, suite: (way: Way) => void): void {
  describe(`${title}, embedded`, () => suite('embedded'));
  describe.skipIf(lacks('postgres', 'redis'))(`${title}, on PostgreSQL and Redis`, () => suite('server'));
}
