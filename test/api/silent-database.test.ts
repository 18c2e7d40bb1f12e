import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Database, readSettings } from '#platform';
import { finishedTask, ORDERS } from '../accounts/people.js';
import { familyOf, whilePaused } from '../support/processes.js';
import { lacks } from '../support/programs.js';
import { startSystem } from '../support/system.js';
import { formOf, User } from '../support/user.js';

describe.skipIf(lacks('postgres', 'redis'))('a database that keeps a query waiting', () => {
  let system;
  // With so long a lease, no connection gives up by itself.
  beforeAll(async () => (system = await startSystem({ way: 'server', env: { SHEETMILL_LEASE_SECONDS: '10000' } })));
  afterAll(() => system?.stop());

  it('is waited for while it still answers others', async ({ onTestFinished }) => {
    const database = await Database.open(readSettings(system.env));
    onTestFinished(() => database.close());
    expect(await database.query('SELECT 1 AS answer FROM pg_sleep(6)')).toEqual([{ answer: 1 }]);
  });

  it('gives an upload 503 when it is frozen, and takes the next once it wakes', async () => {
    const user = await User.at(system.url);
    await Promise.all(Array.from({ length: 5 }, () => user.get('/tasks'))); // leaves open connections in the pool
    await whilePaused(await familyOf(system.postgres.pid), async () => {
      const upload = { body: formOf(ORDERS, 'orders.csv'), signal: AbortSignal.timeout(30_000) };
      expect(await user.refusal('POST', '/splits', upload)).toMatchObject({ status: 503, code: 'unavailable' });
      expect((await fetch(`${system.url}/readyz`)).status).toBe(503);
    });
    await system.ready();
    expect((await finishedTask(user)).status).toBe('success');
  });
});
