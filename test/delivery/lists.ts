import { expect, it } from 'vitest';
import { statusOf } from '../accounts/people.js';
import { formOf } from '../support/user.js';
import { storedFiles } from '../tasks/helpers.js';
import { boardOf, clerk, system } from './office.js';

export function listTests() {
  const ORDERS = 'Region,Amount\nNorth,1\nSouth,2\n';
  const listOf = (...keys) =>
    new Blob([['Region,Email', ...keys.map((key) => `${key},${key}@example.test`)].join('\n')]);

  it('takes a corrected list, keeps it for a retry, and deletes it with the upload', async () => {
    const before = storedFiles(system, 'inputs');
    const added = () => storedFiles(system, 'inputs').filter((name) => !before.includes(name));
    const body = formOf(ORDERS, 'orders.csv', { column: 'Region' });
    body.set('recipients', listOf('North', 'West'), 'people.csv');
    const asking = await clerk.wait(await clerk.json('POST', '/splits', { body }));
    expect(asking.action.unclear).toEqual([{ key: ['South'], fault: 'unlisted', values: [] }]);

    const corrected = new FormData();
    corrected.set('recipients', listOf('North', 'South'), 'all.csv');
    await clerk.json('POST', `/tasks/${asking.task_id}/files`, { body: corrected });
    const done = await clerk.wait(await clerk.act(asking, 'answer'));
    expect(await statusOf(clerk, 'POST', `/tasks/${done.task_id}/files`, { body: corrected })).toBe(409);
    const retry = await clerk.wait(await clerk.act(done, 'retry'));
    expect((await boardOf(retry)).map(({ email }) => email)).toEqual(['North@example.test', 'South@example.test']);
    expect(added()).toHaveLength(2);
    await clerk.json('DELETE', `/tasks/${retry.task_id}/files`);
    expect(added()).toEqual([]);
  });

  it('keeps nothing of an upload that has only the list', async () => {
    const before = storedFiles(system, 'inputs');
    const body = new FormData();
    body.set('recipients', listOf('North'), 'people.csv');
    expect(await statusOf(clerk, 'POST', '/splits', { body })).toBe(400);
    expect(storedFiles(system, 'inputs').filter((name) => !before.includes(name))).toEqual([]);
  });
}
