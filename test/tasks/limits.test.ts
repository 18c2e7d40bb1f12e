import { afterEach, expect, it } from 'vitest';
import { csv, patched } from '../support/books/index.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { BY_REGION, freezeJobProcess, orders, storedFiles } from './helpers.js';

let system;
afterEach(() => system?.stop());

async function guestOf(env) {
  system = await startSystem({ env: { SHEETMILL_CONCURRENCY: '1', ...env } });
  return User.at(system.url);
}

it('ends a job that runs out of time', async () => {
  const user = await guestOf({ SHEETMILL_MAX_RUN_SECONDS: '1' });
  await freezeJobProcess(system);
  const task = await user.run('/splits', orders(), BY_REGION);
  expect(task).toMatchObject({ status: 'error', error_code: 'timed_out', attempt: 1 });
});

it('ends a job that passes the memory cap without a second try, and goes on with the next', async () => {
  const user = await guestOf({ SHEETMILL_MAX_JOB_MEMORY_MB: '180' });
  // A workbook's styles are held in memory whole.
  const bloated = patched(orders(), {
    'xl/styles.xml': (xml) => xml.replace('</styleSheet>', `${'<a/>'.repeat(1_900_000)}$&`),
  });
  const task = await user.run('/splits', bloated, BY_REGION);
  expect(task).toMatchObject({ status: 'error', error_code: 'limit_exceeded', attempt: 1 });
  expect(task.message).toContain('180 MB');
  expect((await user.run('/splits', orders(), BY_REGION)).status).toBe('success');
});

it('refuses uploads past the queue’s length and the owner’s quota, until there is room again', async () => {
  const user = await guestOf({ SHEETMILL_MAX_WAITING_TASKS: '1', SHEETMILL_QUOTA_MB: '1' });
  const large = csv([['Key', 'Note'], ...Array.from({ length: 600 }, (_, n) => [n % 2, 'x'.repeat(1000)])]);
  const asking = await user.run('/splits', large, {}, { name: 'large.csv' });
  const inLine = await user.submit('/splits', orders(), { queue: true });

  const full = await user.upload('/splits', orders(), { queue: true });
  expect([full.status, (await full.json()).code, full.headers.get('retry-after')]).toEqual([429, 'queue_full', '30']);
  await user.act(inLine, 'cancel');
  await user.act(asking, 'cancel');
  expect(await (await user.upload('/splits', large)).json()).toMatchObject({ status: 413, code: 'quota_exceeded' });
  expect(storedFiles(system, 'inputs')).toHaveLength(2);

  await user.json('DELETE', `/tasks/${asking.task_id}/files`);
  expect((await user.upload('/splits', large)).status).toBe(202);
});
