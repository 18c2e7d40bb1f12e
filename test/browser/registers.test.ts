import { describe, expect, it, onTestFinished } from 'vitest';
import { newPerson } from '../accounts/people.js';
import { csv, rowsOf } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { startReceiver } from '../support/receiver.js';
import { until } from '../support/wait.js';
import { useStack } from './stack.js';

const STAFF = {
  title: 'Staff',
  fields: [
    { name: 'id', title: 'No.' },
    { name: 'name', title: 'Name' },
    { name: 'unit', title: 'Unit' },
    { name: 'pay', title: 'Pay', type: 'number' },
  ],
  primaryKey: 'id',
};
const HEADER = ['No.', 'Name', 'Unit', 'Pay'];
const staff = (count, pay: unknown = 10) =>
  Array.from({ length: count }, (_, at) => [`E/${101 + at}`, `Person ${at + 1}`, 'HR', pay]);

describe.skipIf(lacks('chromium'))('keeping a register in the browser', () => {
  const stack = useStack({ SHEETMILL_LEASE_SECONDS: '5' });
  let made = 0;

  async function register(rows) {
    const [admin, dataset] = [await newPerson(stack.system, { role: 'admin' }), `staff${++made}`];
    await admin.json('PUT', `/admin/datasets/${dataset}`, { json: STAFF });
    const load = (some, options = {}) =>
      admin.run('/imports', csv([HEADER, ...some]), { dataset, ...options }, { name: 'staff.csv' });
    const cookies = [...admin.cookies].map(([name, value]) => ({ name, value, domain: '127.0.0.1', path: '/' }));
    const open = (path) => stack.open(path, { storageState: { cookies, origins: [] } });
    return {
      admin,
      dataset,
      load,
      open,
      task: await load(rows),
      records: () => admin.items(`/datasets/${dataset}/records`),
    };
  }

  async function expectSound(page) {
    expect(await flawsOf(page)).toEqual([]);
  }

  it('reviews every list of a weekly file, deletes, and offers to clear its blanks', async () => {
    const { dataset, open, records } = await register(staff(42));
    const page = await open(`/datasets/${dataset}`);
    await button(page, 'Import').click();
    const rows = [...staff(40, 11).with(0, ['E/101', 'Person 1', null, 11]), ['E/200', 'Newcomer', 'HR', 'much']];
    await chooseFile(page, 'week.csv', csv([HEADER, ...rows]));
    for (const label of ['Update existing records', 'Delete the records that the file lacks', 'Review first'])
      await page.getByText(label, { exact: true }).click();
    await button(page.getByRole('dialog'), 'Import').click();

    const review = page.locator('.question');
    await sees(review, 'Person 42');
    await review.getByText('Will fail · 1').click();
    await sees(review, 'Write a number');
    await review.getByText('To update · 40').click();
    await review.getByLabel('page 4').click();
    await sees(review, 'Person 40');
    await expectSound(page);
    expect(rowsOf((await downloadFrom(review.getByRole('link', { name: 'Download this list' }))).bytes)).toHaveLength(
      41,
    );
    await button(review, 'Import').click();

    await sees(page, '2 stored records: 2 deleted');
    await page.getByRole('link', { name: 'See the failed rows' }).click();
    await page.getByText('2 stored records not in the file').click();
    await sees(page, 'Person 41');
    await expectSound(page);
    await button(page, 'Erase after a review').click();
    await button(review, 'Import').click();
    await until('the blank is cleared', async () => (await records())[0].unit === null);
  });

  it('tallies failures, replaces a value in all its rows, and dismisses a duplicate', async () => {
    const { open, task, records } = await register([
      ...staff(30, 'n/a'),
      ['E/1', 'Ann', 'HR', 1],
      ['E/1', 'Ann', 'HR', 1],
      ['E/2', 'Bo', 'HR', 'tbd'],
    ]);
    const page = await open(`/tasks/${task.task_id}`);
    await button(page, /Repeated in the file/).click();
    await button(page, 'Dismiss row 33 as a duplicate').click();
    await sees(page, '1 duplicate that you dismissed');
    await button(page, /^n\/a/).click();
    await page.getByLabel('Replace “n/a” in 30 rows with').fill('0');
    await button(page, 'Replace').click();
    expect(await page.getByLabel('Pay, row 2', { exact: true }).inputValue()).toBe('0');
    await expectSound(page);
    await button(page, 'Retry with 30 corrected rows').click();
    await sees(page, '30 imported, 1 failed');
    expect(await records()).toHaveLength(31);
  });

  it('corrects and adds a record, and overwrites nobody’s change', async () => {
    const { admin, dataset, open, records } = await register(staff(2));
    const page = await open(`/datasets/${dataset}`);
    await page.getByRole('link', { name: 'Open E/101' }).click();
    await page.getByLabel('Pay').fill('much');
    await button(page, 'Save').click();
    await sees(page, 'Write a number');
    await admin.json('PATCH', `/datasets/${dataset}/records/E%2F101`, { json: { unit: 'Sales' } });
    await page.getByLabel('Pay').fill('12');
    await button(page, 'Save').click();
    await sees(page.getByRole('alert'), 'Sales');
    await expectSound(page);
    await button(page, 'Save').click();
    await sees(page.getByRole('region', { name: 'Changes' }).locator('ins').first(), '12');

    await page.getByRole('link', { name: 'Staff' }).click();
    await page.getByRole('link', { name: 'Add a record' }).click();
    await page.getByLabel('No.').fill('E/103');
    await button(page, 'Add').click();
    await sees(page, 'by hand');
    expect(await records()).toMatchObject([{ unit: 'Sales', pay: 12 }, {}, { id: 'E/103' }]);
  });

  it('lets an admin set a reference, add a webhook and send a delivery again, and shows a task its place', async () => {
    const { admin, dataset, open } = await register(staff(1));
    await admin.json('PUT', '/admin/datasets/units', {
      json: { title: 'Units', fields: [{ name: 'code' }], primaryKey: 'code' },
    });
    await admin.post('/datasets/units/records', { code: 'HR' });
    const page = await open(`/admin/datasets/${dataset}/fields`);
    await button(page, 'Let Unit refer to a dataset').click();
    await page.locator('.reference .el-select').click();
    await page.getByRole('option', { name: 'Units · code' }).click();
    await expectSound(page);
    await button(page, 'Save').click();
    await sees(page, 'Staff is saved');
    expect((await admin.get(`/datasets/${dataset}`)).schema.foreignKeys).toMatchObject([
      { reference: { resource: 'units' } },
    ]);

    const receiver = await startReceiver((_, response) => response.end());
    onTestFinished(receiver.close);
    await page.getByRole('link', { name: 'Webhooks' }).click();
    await button(page, 'Add a webhook').click();
    await page.getByLabel('Address to call').fill(receiver.url);
    await button(page, 'Add').click();
    await sees(page, 'whsec_');

    stack.pauseWorker();
    const task = await admin.submit('/imports', csv([HEADER, ...staff(2)]), { dataset });
    await page.goto(`${stack.system.url}/#/tasks/${task.task_id}`);
    await sees(page, 'Next in the queue');
    await page.getByText('High', { exact: true }).click();
    await until('it is urgent', async () => (await admin.read(task)).options.priority === 'high');
    await expectSound(page);
    stack.resumeWorker();

    await until('it is told', () => receiver.calls.length === 1);
    await page.goto(`${stack.system.url}/#/admin/webhooks`);
    await sees(page, 'Delivered');
    await expectSound(page);
    await button(page, 'Send again').click();
    await until('it is told again', () => receiver.calls.length === 2);
  });
});
