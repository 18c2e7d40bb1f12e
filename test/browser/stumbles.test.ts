import { describe, expect, it } from 'vitest';
import { csv, entriesOf, rowsOf, workbook, xlsx } from '../support/books/index.js';
import { button, chooseFile, downloadFrom, flawsOf, sees, userOf } from '../support/browser.js';
import { lacks } from '../support/programs.js';
import { User } from '../support/user.js';
import { ORDERS } from './files.js';
import { notices, pickColumn, useStack } from './stack.js';

const zipLink = (page) => page.getByRole('link', { name: /zip/ });
const zipOf = async (page) => entriesOf((await downloadFrom(zipLink(page))).bytes);
const openMore = (page) => page.getByText('More', { exact: true }).click();

describe.skipIf(lacks('chromium'))('a new user’s stumbles', () => {
  const stack = useStack();
  const admin = () => User.at(stack.system.url, stack.system.adminKey);

  it('shows a slip beside its field, keeps the form, and acts with what was just typed', async () => {
    const page = await stack.open('/split');
    const sheets = [
      { name: 'Orders', rows: [['Orders of May'], ...ORDERS] },
      { name: 'Spare', rows: [] },
    ];
    await chooseFile(page, 'orders.xlsx', workbook(sheets));
    await pickColumn(page, 'Region');
    await button(page, 'Spare').click();
    await sees(page.locator('.viewer'), '“Spare” is empty');

    await openMore(page);
    const lastRow = page.getByLabel('Last data row');
    await lastRow.fill('1');
    await lastRow.press('Enter');
    await sees(page.locator('details'), 'That did not work');
    expect([await lastRow.inputValue(), await page.getByRole('alert').count()]).toEqual(['', 1]);

    await page.getByLabel('File names').fill('{Order}');
    await button(page, 'Split').click();
    await sees(page, /That did not work.*\{Order\}/);
    await page.getByText('More', { exact: true }).evaluate((summary) => (summary.parentElement.open = true));
    expect(await page.getByLabel('File names').inputValue()).toBe('{Order}');
    expect(await flawsOf(page)).toEqual([]);

    await page.getByLabel('File names').fill('{key}');
    await lastRow.fill('４');
    await button(page, 'Split').click();
    await sees(page.getByRole('list', { name: 'Your answers' }).or(page.locator('.verdict')), /Region|2 rows/);
    const [task] = await (await userOf(page, stack.system.url)).items('/tasks');
    expect(task.options).toMatchObject({ column: 'Region', last_row: 4 });
  });

  it('goes back to an earlier answer while the task asks, and after it has failed', async () => {
    const page = await stack.open('/split');
    await chooseFile(page, 'orders.xlsx', xlsx([...ORDERS, [4, 'NORTH', 40]]));
    await pickColumn(page, 'Region');
    await button(page, 'Preview').click();
    await page.locator('.choices').getByRole('button').first().click();
    await sees(page, 'will be split into 2 files');
    await button(page, 'Change: Similar values').click();
    await page.locator('.choices').getByRole('button').nth(1).click();
    await sees(page, 'will be split into 3 files');
    await button(page, 'Change: Split by').click();
    await sees(page, '3 groups');
    expect(await page.getByRole('list', { name: 'Your answers' }).count()).toBe(0);

    const schema = { fields: [{ name: 'id' }, { name: 'due', type: 'date', constraints: { maximum: '2021-03-31' } }] };
    await (await admin()).post('/admin/datasets', { name: 'dues', schema: { ...schema, primaryKey: 'id' } });
    await (await admin()).json('PUT', '/admin/datasets/dues/access', { json: { read: null, import: null } });
    const user = await userOf(page, stack.system.url);
    const asking = await user.run('/imports', 'id,due\na,03/04/2021\n', { dataset: 'dues' }, { name: 'dues.csv' });
    const failed = await user.wait(await user.act(asking, 'answer', { date_order: 'dmy' }));
    expect(failed.error_code).toBe('all_rows_failed');
    await page.goto(`${stack.system.url}/#/tasks/${failed.task_id}`);
    await button(page, 'Change: Date order').click();
    await button(page, asking.action.choices.find(({ value }) => value === 'mdy').label).click();
    await expect
      .poll(() => user.items('/datasets/dues/records'), { timeout: 30_000 })
      .toMatchObject([{ due: '2021-03-04' }]);
  });

  it('ends a script’s task on a wrong answer, as released, and has no way back from the first question', async () => {
    const user = await admin();
    const asking = await user.run('/splits', csv(ORDERS));
    expect(await user.refusal('POST', `/tasks/${asking.task_id}/back`, { json: {} })).toMatchObject({ status: 400 });
    const failed = await user.wait(await user.act(asking, 'answer', { column: 'Region', name_template: '{Order}' }));
    expect(failed).toMatchObject({ error_code: 'invalid_option', answers: [{ option: 'column' }] });
    expect((await user.json('DELETE', `/tasks/${failed.task_id}/files`)).answers).toEqual([]);
  });

  it('cancels while an answer hangs', async () => {
    const page = await stack.open('/split');
    await chooseFile(page, 'orders.csv', csv(ORDERS));
    await pickColumn(page, 'Region');
    await page.route(/\/answer/, () => {});
    await Promise.all([page.waitForRequest(/\/answer/), button(page, 'Split').click()]);
    await button(page, 'Cancel').click();
    await sees(page, 'The task was cancelled.');
  });
});
